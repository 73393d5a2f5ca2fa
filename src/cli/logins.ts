/** Takes whatever stands between a URL's `://` and its `@` out of a text, however it is spelled. */
export function withoutLogin(text: string): string {
  const start = text.indexOf("://");
  const end = text.lastIndexOf("@");
  return start === -1 || end < start
    ? text
    : text.slice(0, start + "://".length) + text.slice(end + 1);
}

/** Every user of a machine can read a command's arguments, until it gives itself a title. */
export function hideLoginsFromProcessList(): void {
  const given = process.argv.slice(2);
  const shown = given.map(withoutLogin);
  if (shown.some((argument, position) => argument !== given[position])) {
    process.title = ["madebook", ...shown].join(" ");
  }
}
