export function shortenedMarker(section: string): string {
  return `… [${section} shortened to fit the context budget]`;
}

export function shortenedWarning(section: string): string {
  return `The ${section} section was too large for the context budget and was shortened.`;
}
