import { type ReactNode, useEffect, useState } from "react";
import { Route, Switch, useLocation } from "wouter";
import { SessionContext, useSessionQuery } from "../api/index.ts";
import { LanguageProvider } from "../language/index.ts";
import { ShownRecoveryCodes, SignIn } from "../sign-in/index.ts";
import { forgetOthersInput, Loaded } from "../ui/index.ts";
import { AppLayout } from "./app-layout.tsx";
import { CardLayout } from "./card-layout.tsx";
import { CrashBoundary } from "./crash-boundary.tsx";
import { NotFound } from "./not-found.tsx";
import type { Screen, ScreenGroup } from "./section.ts";

const notFound: Screen = { path: "*", component: NotFound };

export function App({ sections }: { sections: readonly ScreenGroup[] }): ReactNode {
  const session = useSessionQuery();
  const [location] = useLocation();
  const [recoveryCodes, setRecoveryCodes] = useState<string[] | null>(null);
  const screens = [...sections.flat(), notFound];

  useEffect(() => {
    if (session.data) forgetOthersInput(session.data);
  }, [session.data]);

  function show(screen: Screen): ReactNode {
    const content = (
      <CrashBoundary key={`${session.data?.user.id} ${location}`}>
        <screen.component />
      </CrashBoundary>
    );
    if (screen.layout === "public") {
      return (
        <CardLayout>
          <screen.component />
        </CardLayout>
      );
    }
    // Signing in happens in place, so an approval or consent link is still the address afterwards.
    if (!session.data) {
      return (
        <CardLayout>
          <Loaded query={session}>{() => <SignIn onRecoveryCodes={setRecoveryCodes} />}</Loaded>
        </CardLayout>
      );
    }
    if (recoveryCodes) {
      return (
        <CardLayout>
          <ShownRecoveryCodes codes={recoveryCodes} onDone={() => setRecoveryCodes(null)} />
        </CardLayout>
      );
    }
    if (screen.layout === "card") return <CardLayout wide>{content}</CardLayout>;
    return (
      <AppLayout screens={screens} current={screen}>
        {content}
      </AppLayout>
    );
  }

  return (
    <SessionContext value={session.data ?? null}>
      <LanguageProvider>
        <Switch>
          {screens.map((screen) => (
            <Route key={screen.path} path={screen.path}>
              {show(screen)}
            </Route>
          ))}
        </Switch>
      </LanguageProvider>
    </SessionContext>
  );
}
