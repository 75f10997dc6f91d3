/** What is noticed in making the pages, or on them. */
export const pageMessages = {
  fontReplacedBy: {
    en: 'The font "{name}" is not installed, so "{other}" was used, and lines may break differently.',
    de: "Die Schrift „{name}“ ist nicht installiert. Verwendet wurde „{other}“, daher können Zeilen anders umbrechen.",
  },
  fontReplaced: {
    en: 'The font "{name}" is not installed, so a substitute was used, and lines may break differently.',
    de: "Die Schrift „{name}“ ist nicht installiert. Verwendet wurde ein Ersatz, daher können Zeilen anders umbrechen.",
  },
  fontBorrowed: {
    en: "The document's fonts lack {what}, so another font was used there.",
    de: "Den Schriften des Dokuments fehlt {what}, daher steht dort eine andere Schrift.",
  },
  noFont: {
    en: "No installed font has {what}, so the PDF shows empty boxes there.",
    de: "Keine installierte Schrift hat {what}, daher zeigt das PDF dort leere Kästchen.",
  },
  moreFonts: {
    en: "Further fonts are not installed either: {number}.",
    de: "Weitere Schriften sind ebenfalls nicht installiert: {number}.",
  },
  addChosenFont: {
    en: 'To choose it, set the text in a font whose files you put in the configuration, as an item of "fonts".',
    shown: "To choose it, set the text in a font that you add under Configuration, Fonts.",
    de: "Um sie zu wählen, setzen Sie den Text in einer Schrift, die Sie in der Konfiguration unter Schriften anlegen.",
  },
  addFont: {
    en: 'Put a font for this text in the configuration, as an item of "fonts".',
    shown: "Add a font for this text under Configuration, Fonts.",
    de: "Legen Sie für diesen Text in der Konfiguration unter Schriften eine an.",
  },
  fontsFolder: {
    en: "Or put them in the fonts folder, {folder}, and restart.",
    de: "Oder legen Sie die Dateien in den Schriftenordner {folder} und starten Sie neu.",
  },
  newFontsFolder: {
    en: "Or put them in a fonts folder, name that in IMPRIMATUR_FONTS_DIR, and restart.",
    de: "Oder legen Sie die Dateien in einen Ordner, nennen Sie ihn in IMPRIMATUR_FONTS_DIR und starten Sie neu.",
  },
  pictureLeftOut: {
    en: "A picture in {part} is left out, because it is damaged or links to something outside the file.",
    de: "Ein Bild ({part}) entfällt, weil es beschädigt ist oder auf etwas außerhalb der Datei verweist.",
  },
  insertWithoutLink: {
    en: "Insert it again in Word, without a link.",
    de: "Fügen Sie es in Word ohne Verknüpfung erneut ein.",
  },
  htmlLeftOut: {
    en: "HTML or RTF that is inserted in {part} is left out.",
    de: "Eingefügtes HTML oder RTF ({part}) entfällt.",
  },
  saveInWord: {
    en: "Open the file in Word and save it again.",
    de: "Öffnen Sie die Datei in Word und speichern Sie sie erneut.",
  },
  objectLeftOut: {
    en: "A chart, drawing or embedded object in {part} is left out, because the file holds nothing to draw it from.",
    de: "Ein Diagramm, eine Zeichnung oder ein Objekt ({part}) entfällt, weil die Datei nichts enthält, woraus es sich zeichnen ließe.",
  },
  pasteAsPicture: { en: "Paste it as a picture in Word.", de: "Fügen Sie es in Word als Bild ein." },
  noMath: {
    en: "The equations are left out, because this LibreOffice lacks Math.",
    de: "Die Formeln entfallen, weil diesem LibreOffice Math fehlt.",
  },
  installMath: { en: "Install libreoffice-math.", de: "Installieren Sie libreoffice-math." },
  noCarriedRows: {
    en: "The rows that carry a sum over a page break are left out, because LibreOffice made this PDF.",
    de: "Die Übertragszeilen entfallen, weil LibreOffice dieses PDF erzeugt hat.",
  },
  carriedRowsForPdf: {
    en: "The rows that carry a sum over a page break are for PDFs, so this file lacks them.",
    de: "Übertragszeilen gibt es nur in PDFs. Dieser Datei fehlen sie.",
  },
  morePages: {
    en: "The draft has {number} pages, where the original has {before}.",
    de: "Der Entwurf hat {number} Seiten, das Original {before}.",
  },
  blankLastPage: {
    en: "The last page has nothing but its header and footer.",
    de: "Die letzte Seite hat nur Kopf- und Fußzeile.",
  },
  lookForEmpty: {
    en: "Look for empty paragraphs or a page break at the end.",
    de: "Suchen Sie am Ende nach leeren Absätzen oder einem Seitenumbruch.",
  },
  withOneLine: { en: '"{text}" {why}, as does 1 more line.', de: "„{text}“ {why}, ebenso eine weitere Zeile." },
  withLines: {
    en: '"{text}" {why}, as do {number} more lines.',
    de: "„{text}“ {why}, ebenso {number} weitere Zeilen.",
  },
  lineOffPage: { en: "runs over the page's edge", de: "ragt über den Seitenrand" },
  lineOverFooter: { en: "lies over the footer", de: "überdeckt die Fußzeile" },
  lineCutOff: {
    en: "does not fit into its box and is cut off",
    de: "passt nicht in seinen Rahmen und wird abgeschnitten",
  },
  lineInWindow: {
    en: "would show in the envelope below the address",
    de: "wäre im Umschlag unter der Anschrift zu sehen",
  },
  emptyWindow: { en: "No text is in {what}.", de: "Im {what} steht kein Text." },
  excessPages: {
    en: "The document has {number} pages, and the maxPageAmount of {name} is {most}.",
    shown: "The document has {number} pages, and {name} allows at most {most}.",
    de: "Das Dokument hat {number} Seiten, und {name} erlaubt höchstens {most}.",
  },
  wouldBeBlocked: { en: "A request for it would be blocked.", de: "Ein Auftrag dafür würde blockiert." },
  addedAsPicture: {
    en: "{name} was added as a picture, whose text cannot be selected, because {detail}.",
    de: "{name} wurde als Bild angefügt, dessen Text sich nicht markieren lässt ({detail}).",
  },
  watermarkFont: { en: "The watermark's font lacks {what}.", de: "Der Schrift des Wasserzeichens fehlt {what}." },
  watermarkScripts: {
    en: "It has Latin, Greek and Cyrillic letters.",
    de: "Sie hat lateinische, griechische und kyrillische Buchstaben.",
  },
  onlyForPdf: {
    en: "Stationery, appended PDFs and a watermark are for PDFs, so this {format} file lacks them.",
    de: "Briefpapier, angehängte PDFs und Wasserzeichen gibt es nur für PDFs. Dieser {format}-Datei fehlen sie.",
  },
  noAppendedField: {
    en: 'The data has no field "{field}", from which PDFs are appended.',
    de: "Den Daten fehlt das Feld „{field}“, aus dem PDFs angehängt werden.",
  },
  sendNull: { en: "Send null where there are none.", de: "Senden Sie null, wenn es keine gibt." },
  cannotTypeset: {
    en: "The typesetter cannot lay this document out as Word does, because it has: {detail}.",
    de: "Der eigene Satz kann dieses Dokument nicht wie Word setzen, denn es enthält: {detail}.",
  },
  chooseAuto: {
    en: 'Take that out, or choose the engine "auto", which leaves such a document to LibreOffice.',
    de: "Entfernen Sie das oder wählen Sie „auto“, das ein solches Dokument LibreOffice überlässt.",
  },
  converterSlow: {
    en: "timed out: it did not finish the document within the limit of {seconds} seconds",
    de: "hat das Dokument nicht innerhalb von {seconds} Sekunden fertiggestellt",
  },
  converterMemory: {
    en: "needs more than the limit of {size} of memory for the document",
    de: "braucht für das Dokument mehr als {size} Arbeitsspeicher",
  },
  converterCrashedTwice: {
    en: "crashed twice while converting the document",
    de: "ist beim Umwandeln zweimal abgestürzt",
  },
  converterCrashed: { en: "crashed while converting the document", de: "ist beim Umwandeln abgestürzt" },
  converterCannotOpen: { en: "could not open the document", de: "konnte das Dokument nicht öffnen" },
  converterCannotWrite: {
    en: "could not write the document as {extension}",
    de: "konnte das Dokument nicht als {extension} schreiben",
  },
  simplifyTemplate: {
    en: "Open the template in Word, simplify its large tables, pictures and embedded objects, and save it again.",
    de: "Vereinfachen Sie in Word die großen Tabellen, Bilder und Objekte der Vorlage und speichern Sie sie erneut.",
  },
  converterProblem: { en: "LibreOffice {what}.", de: "LibreOffice {what}." },
  typesetterSlow: {
    en: "did not finish the document within the limit of {seconds} seconds",
    de: "hat das Dokument nicht innerhalb von {seconds} Sekunden fertiggestellt",
  },
  typesetterProblem: { en: "The typesetter {problem}.", de: "Der eigene Satz {problem}." },
  useLessData: {
    en: "Use less data or a simpler template.",
    de: "Verwenden Sie weniger Daten oder eine einfachere Vorlage.",
  },
  lineProblem: { en: '"{text}" {problem}.', de: "„{text}“ {problem}." },
  pastEdge: { en: "{mm} mm past the {edge} edge", de: "{mm} mm über den {edge} Rand" },
  leftEdge: { en: "left", de: "linken" },
  topEdge: { en: "top", de: "oberen" },
  rightEdge: { en: "right", de: "rechten" },
  bottomEdge: { en: "bottom", de: "unteren" },
  addressOverhangs: {
    en: 'The address "{text}" reaches {edges} of {name}.',
    de: "Die Anschrift „{text}“ ragt {edges} aus dem {name}.",
  },
  cannotAppend: { en: "{name} cannot be added.", de: "{name} lässt sich nicht anfügen." },
  unusualPdf: { en: "its structure is unusual", de: "sein Aufbau ist ungewöhnlich" },
  pdfWithForms: { en: "it has form fields or comments", de: "es hat Formularfelder oder Kommentare" },
  pdfWithLayers: { en: "it has hidden layers", de: "es hat ausgeblendete Ebenen" },
  beyondPdfA: {
    en: "it has what PDF/A does not allow, such as CMYK colours or fonts that are not embedded",
    de: "es enthält, was PDF/A nicht erlaubt, etwa CMYK-Farben oder nicht eingebettete Schriften",
  },
  thePdfFile: { en: "The PDF file {name}", de: "Die PDF-Datei {name}" },
  conditionOfPdf: { en: "the condition of the PDF file {name}", de: "die Bedingung der PDF-Datei {name}" },
  noBase64Pdf: { en: "{name} is not a PDF in Base64.", de: "{name} ist kein PDF in Base64." },
  sendBase64: {
    en: "Send the file's content as Base64 text, or null for none.",
    de: "Senden Sie den Inhalt der Datei als Base64-Text, oder null für keine.",
  },
  theDataField: { en: "The field {field}", de: "Das Feld {field}" },
  theDataItem: { en: "The field {field}[{index}]", de: "Das Feld {field}[{index}]" },
  manyPdfs: {
    en: "The field {field} has more than {sentPdfs} PDFs.",
    de: "Das Feld {field} hat mehr als {sentPdfs} PDFs.",
  },
  joinPdfs: { en: "Join some of them.", de: "Fügen Sie einige davon zusammen." },
  longWatermark: {
    en: "The watermark has more than {watermarkLength} characters.",
    de: "Das Wasserzeichen hat mehr als {watermarkLength} Zeichen.",
  },
  hasPassword: { en: "The template {name} has a password", de: "Die Vorlage {name} hat ein Passwort" },
  passwordOnlyPdf: { en: "{subject}, which only a PDF can carry.", de: "{subject}, das nur ein PDF tragen kann." },
  passwordNotPdfA: {
    en: "{subject}, and PDF/A may not be encrypted.",
    de: "{subject}, und PDF/A darf nicht verschlüsselt sein.",
  },
  leavePdfAOut: { en: "Leave pdfA out.", shown: "Do without PDF/A.", de: "Verzichten Sie auf PDF/A." },
  thePassword: { en: "the passwordFrom", shown: "the password", de: "das Passwort" },
  passwordMissing: {
    en: "{subject}, and the data gives none for {content}.",
    de: "{subject}, und die Daten geben für {content} keines an.",
  },
  correctData: { en: "Correct the data.", de: "Korrigieren Sie die Daten." },
  passwordTooLong: {
    en: "{subject}, which must be one line of at most {passwordBytes} bytes.",
    de: "{subject}, das eine Zeile von höchstens {passwordBytes} Bytes sein muss.",
  },
  theFileName: { en: "the file name", de: "der Dateiname" },
  addFontFiles: {
    en: 'Put its files in the configuration, as an item of "fonts".',
    shown: "Add its files under Configuration, Fonts.",
    de: "Legen Sie ihre Dateien in der Konfiguration unter Schriften an.",
  },
  underLetterhead: {
    en: "The brand's letterhead replaces {what}, so the change will not show.",
    de: "Der Briefbogen der Marke ersetzt {what}, daher ist die Änderung nicht zu sehen.",
  },
  changeLetterhead: {
    en: "Change the letterhead, or set brandLayoutDisabled.",
    shown: "Change the letterhead, or switch it off for this template.",
    de: "Ändern Sie den Briefbogen oder schalten Sie ihn für diese Vorlage ab.",
  },
  thisHeader: { en: "this header or footer", de: "diese Kopf- oder Fußzeile" },
  theseMargins: { en: "these page margins", de: "diese Seitenränder" },
  notRendered: { en: "Its pages are not rendered yet.", de: "Seine Seiten sind noch nicht erzeugt." },
} as const;
