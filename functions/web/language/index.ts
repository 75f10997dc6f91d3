export { useFindingTitle } from "./finding-titles.ts";
export { useFormats } from "./formats.ts";
export { LanguageProvider, LanguageSwitch, useLanguage, useTexts } from "./language.tsx";
export { defineTexts, type Texts } from "./texts.ts";
export { readable, useMessageText, usePlaceText } from "./use-message.ts";
export { byField } from "./word-said.ts";
