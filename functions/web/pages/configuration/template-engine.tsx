import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { VersionView } from "../../../../shared/contracts/app/configuration.ts";
import { inEnglish } from "../../../../shared/contracts/said.ts";
import { api } from "../../api/index.ts";
import { defineTexts, useMessageText, useTexts } from "../../language/index.ts";

const texts = defineTexts({
  en: {
    title: "Engine",
    native: "The typesetter makes this template's PDFs.",
    libreoffice: "LibreOffice makes this template's PDFs.",
    none: "This template asks for the typesetter, which cannot lay it out. Its PDFs will fail.",
    couldSwitch: "The typesetter could make them too, and faster. To switch, edit the template and choose auto.",
    obstacles: "This stands in the typesetter's way:",
  },
  de: {
    title: "Programm",
    native: "Der eigene Satz erzeugt die PDFs dieser Vorlage.",
    libreoffice: "LibreOffice erzeugt die PDFs dieser Vorlage.",
    none: "Diese Vorlage verlangt den eigenen Satz, der sie nicht setzen kann. Ihre PDFs schlagen fehl.",
    couldSwitch: "Der eigene Satz könnte das auch, und schneller. Bearbeiten Sie dazu die Vorlage und wählen Sie auto.",
    obstacles: "Das steht dem eigenen Satz im Weg:",
  },
});

/** Says which engine a template gets with sample data. */
export function TemplateEngine({ template: { id } }: { template: VersionView }): ReactNode {
  const t = useTexts(texts);
  const inWords = useMessageText();
  const { data } = useQuery({
    queryKey: ["template-engine", id],
    queryFn: ({ signal }) => api("GET /templates/:id/engine", { params: { id }, signal }),
  });
  if (!data?.forecast) return null;
  const { engine, obstacles } = data.forecast;
  const more = obstacles.length > 0 ? t.obstacles : engine === "libreoffice" && t.couldSwitch;
  return (
    <section className="stack tight" aria-label={t.title}>
      <h2>{t.title}</h2>
      <p>
        {t[engine]} {more}
      </p>
      {obstacles.length > 0 && (
        <ul>
          {obstacles.map((obstacle) => (
            <li key={inEnglish(obstacle)}>{inWords(obstacle)}</li>
          ))}
        </ul>
      )}
    </section>
  );
}
