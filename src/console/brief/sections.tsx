import { type ReactNode, useState } from "react";
import { counted } from "../../model/wording.js";
import type { Brief } from "../api/replies.js";
import { Copyable } from "../ui/copyable.js";
import { Card } from "../ui/layout.js";

const WHOLE = "The whole brief";

export function Sections({ brief }: { brief: Brief }): ReactNode {
  const [opened, open] = useState<string>();
  const toggle = (name: string): void => open(name === opened ? undefined : name);
  const text = opened === WHOLE ? brief.text : textOf(brief, opened);
  return (
    <Card
      title="Sections"
      about={`${counted(brief.text.length, "character")}. Choose a section to read it.`}
      actions={
        <button type="button" aria-expanded={opened === WHOLE} onClick={() => toggle(WHOLE)}>
          Read it whole
        </button>
      }
    >
      <div className="sections">
        {brief.sections.map(({ name, characters, budget }, position) => (
          <button
            key={name}
            type="button"
            aria-expanded={name === opened}
            onClick={() => toggle(name)}
          >
            <span>{`${position + 1}. ${name}`}</span>
            <small>
              {characters.toLocaleString("en")}
              {budget === null ? ", never cut" : ` of ${budget.toLocaleString("en")}`}
            </small>
            {budget !== null && <meter aria-hidden max={budget} value={characters} />}
          </button>
        ))}
      </div>
      {opened !== undefined && <Copyable label={opened} text={text} />}
    </Card>
  );
}

/** The sections' lengths add up to the text's, so they say where each begins. */
function textOf({ sections, text }: Brief, wanted: string | undefined): string {
  let start = 0;
  for (const { name, characters } of sections) {
    if (name === wanted) return text.slice(start, start + characters).trim();
    start += characters;
  }
  return "";
}
