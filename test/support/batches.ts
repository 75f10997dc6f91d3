import AdmZip from "adm-zip";
import { expect } from "vitest";
import { readPageTexts } from "../../shared/pdf/index.ts";
import { paragraphTexts } from "./docx.ts";
import { eventually, type Producer } from "./production.ts";

export const named = (...names: string[]) => names.map((name) => ({ name }));

export function ended({ api }: Producer, id: number, expected: object = {}) {
  return eventually(async () => {
    const { body } = await api("GET", `/api/batches/${id}`);
    expect(body).toMatchObject({ state: "done", progress: { running: 0 }, ...expected });
    return body;
  });
}

export const rowsOf = async ({ api }: Producer, id: number, query = "") =>
  (await api("GET", `/api/batches/${id}/rows?${query}`)).body.items;
export const pagesOf = async ({ api }: Producer, { url }: { url: string }) =>
  readPageTexts((await api("GET", url)).bytes);

export async function textsInZip({ api }: Producer, { url }: { url: string }) {
  const entries = new AdmZip((await api("GET", url)).bytes).getEntries();
  return entries.map((entry) =>
    entry.name.endsWith(".docx") ? paragraphTexts(entry.getData()).join() : String(entry.getData()),
  );
}
