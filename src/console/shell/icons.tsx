import type { ReactNode } from "react";

/** Strokes on a grid of 16 by 16, by the title of the page. */
const STROKES: Record<string, string> = {
  Attention: "M4 11V7a4 4 0 0 1 8 0v4l1.5 1h-11zM7 14.5h2",
  Sessions: "M1.5 8h3l2-5 3 10 2-5h3",
  "Pull requests": "M4 2v12M12 14V6.5a2 2 0 0 0-2-2H7M9 2.5l-2 2 2 2",
  Repositories: "M2 3h4l1.5 2H14v8H2z",
  Brief: "M3.5 2h6l3 3v9h-9zM6 8h4M6 11h4",
  Brain: "M6 12c0-2-2.5-2.5-2.5-5.5a4.5 4.5 0 0 1 9 0c0 3-2.5 3.5-2.5 5.5zM6.5 14.5h3",
  Policies: "M8 1.5l5.5 2V8c0 3-2.5 5.5-5.5 6.5C5 13.5 2.5 11 2.5 8V3.5z",
  Constitution: "M2 6l6-4 6 4zM4 8.5v3M8 8.5v3M12 8.5v3M2 14h12",
  Skills: "M9 1.5L3 9h4.5L7 14.5 13 7H8.5z",
  Decisions: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M5.5 8l2 2 3-4",
  Missions: "M3.5 14.5v-12H13l-2 3.5 2 3.5H3.5",
  Connections: "M6 1.5V5M10 1.5V5M4 5h8v2.5a4 4 0 0 1-8 0zM8 11.5v3",
  Settings: "M2 5h12M2 11h12M6 3v4M10.5 9v4",
};

export function PageIcon({ title }: { title: string }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden>
      <path d={STROKES[title]} />
    </svg>
  );
}
