import { Search } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { indexLimits } from "../../../../../shared/contracts/limits.ts";
import { useSession } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import { Field, Form } from "../../../ui/index.ts";
import { listPath } from "../parts/paths.ts";
import { isOperator } from "../parts/process-link.tsx";
import { queryOf } from "./search.ts";
import { texts } from "./texts.ts";

/** Finds processes of every kind by one value. Only an operator may, since a hit tells what the data holds. */
export function SearchBox({ text = "" }: { text?: string }): ReactNode {
  const t = useTexts(texts);
  const [, navigate] = useLocation();
  if (!isOperator(useSession())) return null;
  return (
    <search>
      <Form
        holdsOnly="search"
        onSubmit={(field) => navigate(`${listPath}?${queryOf({ search: field("search").trim() })}`)}
      >
        <div className="process-search">
          <Field
            key={text}
            label={t.find}
            name="search"
            type="search"
            required={false}
            defaultValue={text}
            placeholder={t.findHint}
            maxLength={indexLimits.valueLength}
          />
          <button type="submit" className="button">
            <Search />
            {t.search}
          </button>
        </div>
      </Form>
    </search>
  );
}
