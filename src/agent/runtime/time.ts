/** The work goes on after its time is up, but keeps nothing waiting. */
export function inTime<Result>(
  work: Promise<Result>,
  milliseconds: number,
  tooLate: () => Error,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(tooLate()), milliseconds).unref();
    work.then(resolve, reject);
  });
}
