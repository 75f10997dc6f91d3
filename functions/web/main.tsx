import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/source-serif-4/wght.css";
import "./styles.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createQueryClient } from "./api/index.ts";
import * as sections from "./pages/index.ts";
import { App } from "./shell/index.ts";
import { guardAgainstSecondClicks } from "./ui/index.ts";

const container = document.getElementById("app");
if (!container) throw new Error("index.html has no element with the id “app”.");

guardAgainstSecondClicks();

createRoot(container).render(
  <StrictMode>
    <QueryClientProvider client={createQueryClient()}>
      <App sections={Object.values(sections)} />
    </QueryClientProvider>
  </StrictMode>,
);
