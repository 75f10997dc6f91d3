import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { useTexts } from "../language/index.ts";
import { ErrorNotice, Loading } from "../ui/index.ts";
import { texts } from "./texts.ts";

/**
 * A screen whose code is fetched when it is first opened. React's `lazy` would do the same, but holds a screen back for
 * 300 ms once it has shown a fallback.
 */
export function onDemand<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
  name: Name,
): ComponentType {
  let loaded: ComponentType | undefined;
  // biome-ignore lint/correctness/noComponentHookFactories: it is called once for each screen, outside any component.
  return function OnDemand(): ReactNode {
    const t = useTexts(texts);
    const [{ Screen, error }, setState] = useState<{ Screen?: ComponentType; error?: unknown }>({ Screen: loaded });
    useEffect(() => {
      load().then(
        (exported) => {
          loaded = exported[name];
          setState({ Screen: loaded });
        },
        (failure: unknown) => setState({ error: failure }),
      );
    }, []);
    if (Screen) return <Screen />;
    // A browser does not ask again for a script that has failed, and an upgrade gives the script another name.
    return error ? <ErrorNotice error={error} title={t.notLoaded} onRetry={() => location.reload()} /> : <Loading />;
  };
}
