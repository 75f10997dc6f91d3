import { expect, it, vi } from "vitest";
import { withTypesetter } from "../../../shared/adapters/typesetter/index.ts";
import { buildDocx, paragraph } from "../../support/docx.ts";

it("neither blames the typesetter nor turns to the other engine for a conversion that a stop cuts off", async () => {
  const other = { convert: vi.fn(), engines: vi.fn(), warm: vi.fn(), close: vi.fn() };
  const onDefect = vi.fn();
  const converter = withTypesetter(other, { onDefect });
  const converting = converter.convert(buildDocx(paragraph("Dear Ada")), { format: "pdf", engine: "auto" });
  await Promise.all([expect(converting).rejects.toThrow("closed"), converter.close()]);
  expect([onDefect.mock.calls, other.convert.mock.calls]).toEqual([[], []]);
});
