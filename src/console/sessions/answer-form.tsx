import { type ReactNode, useState } from "react";
import { Form, type FormProps } from "../forms/form.js";

/** Stays, with what was typed, when someone else settles the question first. */
export function AnswerForm({
  isOpen,
  onDone,
  ...form
}: FormProps & { isOpen: boolean }): ReactNode {
  const [isTyping, setTyping] = useState(false);
  if (!isOpen && !isTyping) return null;
  const finish = (): void => {
    setTyping(false);
    onDone?.();
  };
  return (
    <div onInput={() => setTyping(true)}>
      <Form {...form} onDone={finish} />
    </div>
  );
}
