import { use, useMemo } from "react";
import { KiB, MiB } from "../../../shared/contracts/units.ts";
import { SessionContext } from "../api/index.ts";
import { useLanguage } from "./language.tsx";

interface Formats {
  date(iso: string): string;
  dateTime(iso: string): string;
  bytes(size: number): string;
}

function createFormats(locale: string, timeZone: string | undefined): Formats {
  const day = { year: "numeric", month: "short", day: "numeric", timeZone } as const;
  const date = new Intl.DateTimeFormat(locale, day);
  const dateTime = new Intl.DateTimeFormat(locale, {
    ...day,
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
  const number = new Intl.NumberFormat(locale, { maximumFractionDigits: 1 });
  return {
    date: (iso) => date.format(new Date(iso)),
    dateTime: (iso) => dateTime.format(new Date(iso)),
    bytes(size) {
      if (size < KiB) return `${number.format(size)} B`;
      return size < MiB ? `${number.format(size / KiB)} KiB` : `${number.format(size / MiB)} MiB`;
    },
  };
}

/** Formats in the browser's variant of the chosen language, and in the tenant's time zone. */
export function useFormats(): Formats {
  const language = useLanguage();
  const timeZone = use(SessionContext)?.tenant.timeZone;
  const locale = navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;
  return useMemo(() => createFormats(locale, timeZone), [locale, timeZone]);
}
