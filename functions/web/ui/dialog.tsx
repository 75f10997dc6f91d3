import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type ReactNode, useState } from "react";
import { useTexts } from "../language/index.ts";
import { KeptInForm } from "./kept/use-kept.ts";
import { returnFocus } from "./return-focus.ts";
import { texts } from "./texts.ts";

interface DialogProps {
  title: string;
  size?: "small" | "large" | "full";
  /** Controls beside the title. */
  toolbar?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. A stray click beside it does not close it. */
export function Dialog({ title, size = "small", toolbar, onClose, children }: DialogProps): ReactNode {
  const t = useTexts(texts);
  const [opener] = useState(document.activeElement);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="dialog-backdrop" />
        <Primitive.Content
          className="dialog"
          data-size={size}
          aria-describedby={undefined}
          onInteractOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            returnFocus(opener);
          }}
        >
          <div className="dialog-head">
            <Primitive.Title>{title}</Primitive.Title>
            {toolbar}
          </div>
          <div className="dialog-body">
            {/* Cancelling a question that a form asks must not give up that form's input. */}
            <KeptInForm value={undefined}>{children}</KeptInForm>
          </div>
          <Primitive.Close className="button quiet icon dialog-close" aria-label={t.close}>
            <X />
          </Primitive.Close>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
