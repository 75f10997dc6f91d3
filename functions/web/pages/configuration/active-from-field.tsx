import { type ReactNode, useEffect, useRef } from "react";
import { configurationLimits } from "../../../../shared/contracts/limits.ts";
import { useSession } from "../../api/index.ts";
import { useTexts } from "../../language/index.ts";
import { useWallClock } from "../../language/wall-clock.ts";
import { Field } from "../../ui/index.ts";
import { scheduleTexts } from "./schedule-texts.ts";
import { texts } from "./texts.ts";

export function isPast(instant: string): boolean {
  return Date.parse(instant) <= Date.now() - configurationLimits.presentMs;
}

interface ActiveFromFieldProps {
  /** A time on the tenant's wall clock, or nothing. */
  value: string;
  onChange: (value: string) => void;
  hint?: string;
}

/** The time from which a version is in force. A form is not sent while that lies in the past. */
export function ActiveFromField({ value, onChange, hint }: ActiveFromFieldProps): ReactNode {
  const t = useTexts(texts);
  const { past } = useTexts(scheduleTexts);
  const wallClock = useWallClock();
  const input = useRef<HTMLInputElement>(null);
  const { timeZone } = useSession().tenant;
  const problem = value && isPast(wallClock.toInstant(value)) ? past : "";
  useEffect(() => input.current?.setCustomValidity(problem), [problem]);
  return (
    <Field
      ref={input}
      type="datetime-local"
      label={`${t.shared.activeFrom} (${timeZone})`}
      hint={problem || (hint ?? t.activeFromHint)}
      aria-invalid={problem !== ""}
      required={false}
      max="9999-12-31T23:59"
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
