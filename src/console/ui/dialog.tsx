import * as Dialog from "@radix-ui/react-dialog";
import { type ReactNode, useState } from "react";

export type Look = "primary" | "danger";

export interface DialogProps {
  /** Of the button that opens it. */
  readonly label: string;
  readonly title?: string;
  readonly look?: Look;
  readonly onOpenChange?: (isOpen: boolean) => void;
}

export function DialogButton({
  label,
  title = label,
  look,
  onOpenChange,
  children,
}: DialogProps & { children: (close: () => void) => ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const change = (open: boolean): void => {
    setOpen(open);
    onOpenChange?.(open);
  };
  return (
    <Dialog.Root open={isOpen} onOpenChange={change}>
      <Dialog.Trigger className={look}>{label}</Dialog.Trigger>
      <Dialog.Portal>
        {/* Radix's own overlay adds a style element, which the content security policy forbids. */}
        <div className="backdrop">
          <Dialog.Content
            className="dialog"
            aria-describedby={undefined}
            // A stray click must not throw away what was typed.
            onInteractOutside={(event) => event.preventDefault()}
          >
            <Dialog.Title>{title}</Dialog.Title>
            {isOpen && children(() => change(false))}
            <Dialog.Close className="close" aria-label="Close">
              ×
            </Dialog.Close>
          </Dialog.Content>
        </div>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
