const LONGEST_TURN_MILLISECONDS = 10;

/** For long work in small steps. Await the result after each, and other requests get their turn. */
export function pacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < LONGEST_TURN_MILLISECONDS) return;
    await new Promise((resolve) => setImmediate(resolve));
    since = performance.now();
  };
}
