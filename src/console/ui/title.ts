const shown = { page: "", waiting: 0 };

/** The tab's title: how much waits for a person, and the page. */
export function setTitle(change: Partial<typeof shown>): void {
  const { page, waiting } = Object.assign(shown, change);
  document.title = `${waiting > 0 ? `(${waiting}) ` : ""}${page && `${page} · `}Madebook`;
}
