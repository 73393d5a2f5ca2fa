import { type ReactNode, useRef, useState } from "react";

export function Copyable({ label, text }: { label: string; text: string }): ReactNode {
  const block = useRef<HTMLPreElement>(null);
  const [outcome, setOutcome] = useState<{ text: string; message: string }>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, message: "Copied" });
    } catch {
      // Browsers give no clipboard to a page that came over plain http from another machine.
      getSelection()?.selectAllChildren(block.current!);
      setOutcome({ text, message: "Selected: copy it with the keyboard" });
    }
  };
  return (
    <figure className="copyable">
      <figcaption>
        <span>{label}</span>
        <span role="status">{outcome?.text === text && outcome.message}</span>
        <button type="button" aria-label={`Copy ${label}`} onClick={() => void copy()}>
          Copy
        </button>
      </figcaption>
      <pre ref={block}>{text}</pre>
    </figure>
  );
}
