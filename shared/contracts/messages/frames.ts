/** What holds other messages together. */
export const frameMessages = {
  instead: { en: "{sent}", shown: "{shown}", de: "{shown}" },
  asSentence: { en: "{text}.", de: "{text}." },
  withRemedy: { en: "{problem}. {remedy}", de: "{problem}. {remedy}" },
  both: { en: "{one} and {other}", de: "{one} und {other}" },
  either: { en: "{one} or {other}", de: "{one} oder {other}" },
  andMore: { en: "{text} and {count} more", de: "{text} und {count} weitere" },
  inField: { en: "{field}: {problem}", shown: "{problem}", de: "{problem}" },
  about: { en: "{subject}: {problem}", de: "{subject}: {problem}" },
} as const;
