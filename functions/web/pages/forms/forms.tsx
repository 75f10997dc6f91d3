import { useQuery } from "@tanstack/react-query";
import { ChevronRight, ClipboardList } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "wouter";
import { api } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { Empty, Heading, Loaded } from "../../ui/index.ts";
import { formsPath } from "./paths.ts";
import { RenderingForm } from "./rendering-form.tsx";
import { texts } from "./texts.ts";

/** A form is named in the query, since an identifier may hold what a path cannot. */
export function Forms(): ReactNode {
  const identifier = useSearchParams()[0].get("form");
  return identifier ? <RenderingForm key={identifier} identifier={identifier} /> : <FormList />;
}

function FormList(): ReactNode {
  const t = useTexts(texts);
  const query = useQuery({ queryKey: ["rendering-forms"], queryFn: () => api("GET /rendering-forms") });
  return (
    <>
      <Heading title={t.title} lead={t.lead} />
      <Loaded query={query}>
        {(forms) =>
          forms.length === 0 ? (
            <Empty icon={ClipboardList} title={t.none}>
              <p>{t.noneText}</p>
            </Empty>
          ) : (
            <ul className="rows" aria-label={t.title}>
              {forms.map(({ identifier, description, templateIdentifier }) => (
                <li key={identifier}>
                  <Link className="form-link" href={`${formsPath}?${new URLSearchParams({ form: identifier })}`}>
                    <strong>{identifier}</strong>
                    {description && <span>{description}</span>}
                    <span className="detail">{t.template(templateIdentifier)}</span>
                    <ChevronRight />
                  </Link>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </>
  );
}
