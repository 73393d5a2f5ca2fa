const DOTTED_NAME = /(?<![\w$.])[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*){1,12}/g;

/**
 * For each of `owners` (which may be dotted), the members that the text names as `owner.member`.
 * A mention in a comment counts too: the result only chooses among the files behind a barrel.
 */
export function membersUsed(text: string, owners: Iterable<string>): Map<string, Set<string>> {
  const members = new Map([...owners].map((owner) => [owner, new Set<string>()]));
  if (members.size === 0) return members;
  for (const dotted of new Set(text.match(DOTTED_NAME))) {
    for (let dot = dotted.indexOf("."); dot !== -1;) {
      const nextDot = dotted.indexOf(".", dot + 1);
      const member = dotted.slice(dot + 1, nextDot === -1 ? undefined : nextDot);
      members.get(dotted.slice(0, dot))?.add(member);
      dot = nextDot;
    }
  }
  return members;
}
