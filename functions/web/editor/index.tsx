import { type ComponentProps, lazy, type ReactNode, Suspense } from "react";
import { Loading, useFieldProblem } from "../ui/index.ts";

// The editor is larger than most of the app, so only the screens that show it load it.
const CodeMirrorJson = lazy(async () => ({ default: (await import("./code-mirror-json.tsx")).CodeMirrorJson }));

export function JsonEditor(props: ComponentProps<typeof CodeMirrorJson>): ReactNode {
  return (
    <div className="json-editor">
      <Suspense fallback={<Loading />}>
        <CodeMirrorJson {...props} />
      </Suspense>
    </div>
  );
}

interface JsonFieldProps extends ComponentProps<typeof JsonEditor> {
  name: string;
  hint?: string | undefined;
}

/** The editor as one field of a form. */
export function JsonField({ name, hint, label, value, onChange }: JsonFieldProps): ReactNode {
  const problem = useFieldProblem(name, label);
  return (
    <div className="field json-field">
      <strong aria-hidden>{label}</strong>
      <JsonEditor label={label} value={value} onChange={onChange} />
      {problem && <p className="field-problem">{problem}</p>}
      {hint && <p className="detail">{hint}</p>}
    </div>
  );
}
