/** Why a picture, chart or code is not drawn. */
export const pictureMessages = {
  showsNothing: { en: "shows nothing: {why}", de: "zeigt nichts: {why}" },
  drawsBoxes: {
    en: 'draws a box for "{character}" and other characters that its font lacks',
    de: "zeichnet ein Kästchen für „{character}“ und andere Zeichen, die seiner Schrift fehlen",
  },
  correctSettings: { en: "Correct its settings.", de: "Korrigieren Sie die Einstellungen." },
  giveModules: { en: "Give a number of modules from 0 to {most}.", de: "Geben Sie 0 bis {most} Module an." },
  givePixels: {
    en: "Give a whole number of pixels from {least} to {most}.",
    de: "Geben Sie eine ganze Zahl von {least} bis {most} Pixeln an.",
  },
  textToPaths: { en: "Convert its text to paths", de: "Wandeln Sie seinen Text in Pfade um" },
  codeOfList: { en: "its value is an object or a list", de: "Der Wert ist ein Objekt oder eine Liste" },
  codeTooLong: { en: "its text is too long", de: "Der Text ist zu lang" },
  qrTooLong: { en: "its text is too long for a QR code", de: "Der Text ist zu lang für einen QR-Code" },
  codeEmpty: { en: "its text is empty", de: "Der Text ist leer" },
  codeCharacters: {
    en: '"{text}" has characters that {code} cannot hold',
    de: "„{text}“ hat Zeichen, die {code} nicht fassen kann",
  },
  codeRefuses: {
    en: '"{text}" cannot be shown as {code}: {detail}',
    de: "„{text}“ lässt sich nicht als {code} darstellen ({detail})",
  },
  chartTooLong: {
    en: "its configuration passes the limit of {amount} characters",
    de: "Die Konfiguration überschreitet die Grenze von {amount} Zeichen",
  },
  chartTooDeep: { en: "it is nested too deeply", de: "zu tief verschachtelt" },
  chartNoJson: {
    en: "its configuration, with the tags filled in, is not JSON5 ({why})",
    de: "Die Konfiguration ist mit gefüllten Tags kein JSON5 ({why})",
  },
  chartNoDatasets: {
    en: "its configuration has no list data.datasets",
    de: "Die Konfiguration hat keine Liste data.datasets",
  },
  chartType: { en: "its type is not one of {types}", de: "Der Typ ist keiner von {types}" },
  chartRefused: {
    en: "Chart.js refuses its configuration ({detail})",
    de: "Chart.js lehnt die Konfiguration ab ({detail})",
  },
  noPayee: { en: "the payee's name is empty", de: "Der Name des Empfängers ist leer" },
  badIban: { en: '"{value}" is not a valid IBAN', de: "„{value}“ ist keine gültige IBAN" },
  badBic: { en: '"{value}" is not a valid BIC', de: "„{value}“ ist keine gültige BIC" },
  longReference: {
    en: "its reference is longer than {number} characters",
    de: "Der Verwendungszweck ist länger als {number} Zeichen",
  },
  giroCodeFull: {
    en: "it holds more than a GiroCode's {number} bytes",
    de: "Der Inhalt übersteigt die {number} Bytes eines GiroCodes",
  },
  badGiroAmount: {
    en: '"{value}" is not an amount such as 1250.50, from 0.01 to {most}',
    de: "„{value}“ ist kein Betrag wie 1250.50 zwischen 0.01 und {most}",
  },
  badAmount: { en: '"{value}" is not an amount such as 1250.50', de: "„{value}“ ist kein Betrag wie 1250.50" },
  noPictureData: {
    en: "its value starts with neither data:image/…;base64, nor image:base64:",
    de: "Der Wert beginnt weder mit data:image/…;base64, noch mit image:base64:",
  },
  svgLinks: {
    en: "the SVG links to something outside itself, or declares entities",
    de: "Das SVG verweist nach außen oder deklariert Entitäten",
  },
  svgText: {
    en: 'the SVG\'s text "{text}" cannot be drawn',
    de: "Der Text „{text}“ des SVG lässt sich nicht zeichnen",
  },
  svgHtml: {
    en: "the SVG holds HTML, which cannot be drawn",
    de: "Das SVG enthält HTML, das sich nicht zeichnen lässt",
  },
  svgDamaged: { en: "the SVG is damaged ({detail})", de: "Das SVG ist beschädigt ({detail})" },
  noBill: {
    en: "its value is no object with a creditor, a currency and an amount",
    de: "Der Wert ist kein Objekt mit creditor, currency und amount",
  },
  billCharacters: {
    en: "its {field} has characters that a QR-bill does not allow",
    de: "{field} hat Zeichen, die eine QR-Rechnung nicht erlaubt",
  },
  billLacks: { en: "its {field} is missing", de: "{field} fehlt" },
  billCurrency: { en: "its currency is neither CHF nor EUR", de: "Die Währung ist weder CHF noch EUR" },
  billReference: {
    en: '"{value}" is neither a QR reference nor a valid creditor reference',
    de: "„{value}“ ist weder eine QR-Referenz noch eine gültige Creditor Reference",
  },
  undrawable: { en: "cannot be drawn: {why}", de: "lässt sich nicht zeichnen: {why}" },
  textOrGiroCode: { en: "needs either a text or a GiroCode", de: "braucht entweder einen Text oder einen GiroCode" },
  badMargin: { en: "has the margin {margin}", de: "hat den Rand {margin}" },
  badColour: { en: 'has the colour "{colour}"', de: "hat die Farbe „{colour}“" },
  badPixels: { en: "has the {field} {pixels}", de: "hat bei {field} den Wert {pixels}" },
  settingOf: { en: "the {field} of {name}", de: "{name}, {field}" },
  chartValue: { en: 'its data has "{value}", which {problem}', de: "Die Daten enthalten „{value}“. Das {problem}" },
  manyPixels: {
    en: "its {width} × {height} pixels pass the limit of {pixels} megapixels",
    de: "Seine {width} × {height} Pixel übersteigen die Grenze von {pixels} Megapixeln",
  },
  pictureDamaged: { en: "the picture is damaged", de: "Das Bild ist beschädigt" },
  pictureFormat: { en: "the picture is no PNG, JPEG, GIF or WebP", de: "Das Bild ist kein PNG, JPEG, GIF oder WebP" },
  namedPictureDamaged: {
    en: 'The picture "{description}" is damaged.',
    de: "Das Bild „{description}“ ist beschädigt.",
  },
  saveItAgain: { en: "Save it again.", de: "Speichern Sie es erneut." },
  badSettings: { en: "{What} {problem}.", de: "{What} {problem}." },
} as const;
