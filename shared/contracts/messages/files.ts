/** Why a file is refused. */
export const fileMessages = {
  emptyFile: { en: "The file is empty.", de: "Die Datei ist leer." },
  chooseAgain: { en: "Choose the file again.", de: "Wählen Sie die Datei erneut." },
  damagedFile: { en: "The file is damaged: {detail}.", de: "Die Datei ist beschädigt ({detail})." },
  saveFromProgram: {
    en: "Save it again from the program that made it, and use the new copy.",
    de: "Speichern Sie sie erneut aus dem Programm, das sie erzeugt hat, und verwenden Sie die neue Kopie.",
  },
  macros: { en: "The file is a macro-enabled Word document.", de: "Die Datei ist ein Word-Dokument mit Makros." },
  saveWithoutMacros: {
    en: "Open it in Word and save it as .docx, which leaves the macros out.",
    de: "Speichern Sie sie in Word als .docx. Dabei entfallen die Makros.",
  },
  lockedFile: { en: "The file is password-protected.", de: "Die Datei ist mit einem Passwort geschützt." },
  removePassword: {
    en: "Remove the password and save it as .docx.",
    de: "Entfernen Sie das Passwort und speichern Sie sie als .docx.",
  },
  saveWithoutPassword: { en: "Save it without a password.", de: "Speichern Sie sie ohne Passwort." },
  binaryDoc: {
    en: "The file is in the old binary .doc format, whatever its name says.",
    de: "Die Datei hat trotz ihres Namens das alte Format .doc.",
  },
  saveAsDocx: {
    en: "Open it in Word and save it as .docx.",
    de: "Öffnen Sie sie in Word und speichern Sie sie als .docx.",
  },
  saveAsInWord: {
    en: 'In Word, choose File, Save As, "Word Document (.docx)", without a password.',
    de: "Wählen Sie in Word Datei, Speichern unter, „Word-Dokument (.docx)“, ohne Passwort.",
  },
  saveAgainAsDocx: {
    en: "Open the file in Word and save it again as .docx.",
    de: "Öffnen Sie die Datei in Word und speichern Sie sie erneut als .docx.",
  },
  manyElements: {
    en: "The file has more than {number} XML elements.",
    de: "Die Datei hat mehr als {number} XML-Elemente.",
  },
  shortenDocument: { en: "Shorten the document, or split it.", de: "Kürzen oder teilen Sie das Dokument." },
  zipNoDocx: {
    en: "The file is a ZIP archive but not a Word document.",
    de: "Die Datei ist ein ZIP-Archiv, aber kein Word-Dokument.",
  },
  chooseDocx: {
    en: "Choose a Word document, or open this one in Word and save it as .docx.",
    de: "Wählen Sie ein Word-Dokument oder speichern Sie dieses in Word als .docx.",
  },
  noZip: {
    en: "The file is not a ZIP archive, which every .docx and .zip file is.",
    de: "Die Datei ist kein ZIP-Archiv, wie es jede .docx- und .zip-Datei ist.",
  },
  renaming: { en: "Renaming a file does not convert it.", de: "Umbenennen wandelt eine Datei nicht um." },
  saveInRightFormat: {
    en: "Save it in the right format from the program that made it.",
    de: "Speichern Sie sie im richtigen Format aus dem Programm, das sie erzeugt hat.",
  },
  saveAsKind: {
    en: "Save it as {what}, or give the type that it really has.",
    shown: "Save it as {what}.",
    de: "Speichern Sie sie als {what}.",
  },
  manyEntries: { en: "The file has more than {number} entries.", de: "Die Datei hat mehr als {number} Einträge." },
  removeEmbedded: {
    en: "Remove pictures or embedded files from it.",
    de: "Entfernen Sie Bilder oder eingebettete Dateien daraus.",
  },
  unpacksLarge: { en: "The file unpacks to more than {size}.", de: "Die Datei ist entpackt größer als {size}." },
  largeFile: {
    en: "A file is at most {size}, and {name} has {number} bytes.",
    de: "Eine Datei darf höchstens {size} groß sein, und {name} hat {number} Bytes.",
  },
  compressPictures: {
    en: "Make it smaller, for example by compressing its pictures.",
    de: "Verkleinern Sie sie, etwa indem Sie ihre Bilder komprimieren.",
  },
  doctype: {
    en: "{part} has a DOCTYPE declaration, which a Word file may not have.",
    de: "Die Datei hat eine DOCTYPE-Deklaration ({part}), die eine Word-Datei nicht haben darf.",
  },
  deepFile: {
    en: "The file is nested more than {number} levels deep.",
    de: "Die Datei ist mehr als {number} Ebenen tief verschachtelt.",
  },
  largePicture: { en: "The picture is too large: {detail}.", de: "Das Bild ist zu groß ({detail})." },
  scaleDown: { en: "Scale it down.", de: "Verkleinern Sie es." },
  damagedPicture: {
    en: "The picture is damaged and cannot be decoded.",
    de: "Das Bild ist beschädigt und nicht lesbar.",
  },
  saveAgain: {
    en: "Save it again, and use the new copy.",
    de: "Speichern Sie es erneut und verwenden Sie die neue Kopie.",
  },
  unusablePicture: { en: "The picture cannot be used: {why}.", de: "Das Bild ist nicht verwendbar: {why}." },
  savePlainSvg: {
    en: "Save it as plain SVG with its pictures embedded, or as PNG.",
    de: "Speichern Sie es als einfaches SVG mit eingebetteten Bildern oder als PNG.",
  },
  correctFileThere: { en: "Correct the file at that place.", de: "Korrigieren Sie die Datei an dieser Stelle." },
  saveTextAsUtf8: {
    en: "Save it as text with the encoding UTF-8.",
    de: "Speichern Sie sie als Text in der Kodierung UTF-8.",
  },
  noFontFile: {
    en: "The file is no TrueType or OpenType font.",
    de: "Die Datei ist keine TrueType- oder OpenType-Schrift.",
  },
  damagedFont: { en: "The font is damaged and cannot be read.", de: "Die Schrift ist beschädigt und nicht lesbar." },
  notOfKind: { en: "The file is not {what}.", de: "Die Datei hat ein anderes Format. Nötig ist {what}." },
  exportPdfAgain: {
    en: "Export the PDF again from the program that made it.",
    de: "Exportieren Sie das PDF erneut aus dem Programm, das es erzeugt hat.",
  },
  saveOpenPdf: {
    en: "Save a copy with no password and no restrictions on printing or editing, and use that.",
    de: "Verwenden Sie eine Kopie ohne Passwort und ohne Einschränkungen für Druck oder Bearbeitung.",
  },
  fewerPages: { en: "Use a PDF with fewer pages.", de: "Verwenden Sie ein PDF mit weniger Seiten." },
  simplerFile: {
    en: "Use a smaller or simpler file, or less data.",
    de: "Verwenden Sie eine kleinere oder einfachere Datei oder weniger Daten.",
  },
  useFontFile: {
    en: "Use the font's .ttf or .otf file, as it is installed on a computer.",
    de: "Verwenden Sie die .ttf- oder .otf-Datei der Schrift, wie sie auf einem Computer installiert wird.",
  },
  ofMemory: { en: "{size} of memory", de: "{size} Arbeitsspeicher" },
  someSeconds: { en: "{seconds} seconds", de: "{seconds} Sekunden" },
  tooHeavy: {
    en: "{what} needs more than the limit of {limit}.",
    de: "{what} braucht mehr als die Grenze von {limit}.",
  },
  drawingPage: { en: "Drawing this page", de: "Das Zeichnen dieser Seite" },
  workingOnFile: { en: "Working on this file", de: "Die Arbeit an dieser Datei" },
  malformedFile: {
    en: "The file is not well-formed XML: {message}",
    de: "Die Datei ist kein wohlgeformtes XML: {message}",
  },
  correctAtColumn: { en: "Correct it at that line and column.", de: "Korrigieren Sie sie in dieser Zeile und Spalte." },
  otherEncoding: { en: "The file is not {encoding} text.", de: "Die Datei ist kein Text in der Kodierung {encoding}." },
  hasNul: {
    en: "The file is not {encoding} text: it contains NUL characters.",
    de: "Die Datei ist kein Text in der Kodierung {encoding}: Sie enthält NUL-Zeichen.",
  },
  pngPicture: { en: "a PNG picture", de: "ein PNG-Bild" },
  jpegPicture: { en: "a JPEG picture", de: "ein JPEG-Bild" },
  gifPicture: { en: "a GIF picture", de: "ein GIF-Bild" },
  webpPicture: { en: "a WebP picture", de: "ein WebP-Bild" },
  tiffPicture: { en: "a TIFF picture", de: "ein TIFF-Bild" },
  heicPicture: { en: "an HEIC picture", de: "ein HEIC-Bild" },
  zipArchive: { en: "a ZIP archive", de: "ein ZIP-Archiv" },
  oldOfficeFile: {
    en: "an old binary or password-protected Office file",
    de: "eine alte oder passwortgeschützte Office-Datei",
  },
  noRoot: { en: "{name} has no root element near its start", de: "{name} hat am Anfang kein Wurzelelement" },
  prefixClash: {
    en: "{name} and a component or letterhead mean different things by {key}",
    de: "{name} und ein Baustein oder Briefbogen meinen mit {key} Verschiedenes",
  },
  saveFilesAgain: {
    en: "Open the files in Word and save them again as .docx.",
    de: "Öffnen Sie die Dateien in Word und speichern Sie sie erneut als .docx.",
  },
  insertsUnpackLarge: {
    en: "With the documents inserted in it, the file unpacks to more than {size}.",
    de: "Mit den eingefügten Dokumenten ist die Datei entpackt größer als {size}.",
  },
  insertLess: { en: "Insert fewer or smaller documents.", de: "Fügen Sie weniger oder kleinere Dokumente ein." },
  duplicateEntry: { en: "it has a duplicate entry", de: "sie hat einen doppelten Eintrag" },
  mainPartMissing: { en: "its main part, {target}, is missing", de: "ihr Hauptteil {target} fehlt" },
  noBody: { en: "{name} has no document body", de: "{name} hat keinen Dokumentinhalt" },
  partMissing: { en: "{name} is missing", de: "{name} fehlt" },
  partEncoding: { en: "{name} is not {encoding} text", de: "{name} ist kein Text in der Kodierung {encoding}" },
  entriesOverlap: { en: "its entries overlap", de: "ihre Einträge überschneiden sich" },
  namedDuplicate: { en: "it has a duplicate entry, {name}", de: "sie hat den Eintrag {name} doppelt" },
  zipCutOff: {
    en: "its ZIP directory is cut off or unreadable",
    de: "ihr ZIP-Verzeichnis ist abgeschnitten oder nicht lesbar",
  },
  otherCompression: {
    en: "{name} uses a compression other than deflate",
    de: "{name} ist nicht mit Deflate komprimiert",
  },
  entryOutside: {
    en: "the entry {name} points outside the archive",
    de: "der Eintrag {name} zeigt aus dem Archiv hinaus",
  },
  wrongEntrySize: { en: "{name} is not of the size that it declares", de: "{name} hat nicht die angegebene Größe" },
  wrongChecksum: { en: "{name} fails its checksum", de: "die Prüfsumme von {name} stimmt nicht" },
  cannotUnpack: { en: "{name} cannot be unpacked", de: "{name} lässt sich nicht entpacken" },
  foreignPrefix: {
    en: '{name} uses the XML prefix "{prefix}" for something other than Word does.',
    de: "{name} verwendet das XML-Präfix „{prefix}“ anders als Word.",
  },
  undeclaredPrefix: {
    en: '{partName} is malformed XML (the prefix "{prefix}" is not declared)',
    de: "{partName} ist fehlerhaftes XML: Das Präfix „{prefix}“ ist nicht deklariert",
  },
  malformedPart: { en: "{name} is malformed XML ({detail})", de: "{name} ist fehlerhaftes XML: {detail}" },
  deepPart: {
    en: "{name} is nested more than {depth} levels deep.",
    de: "{name} ist mehr als {depth} Ebenen tief verschachtelt.",
  },
  nestLess: {
    en: "Use fewer tables and content controls inside one another.",
    de: "Verschachteln Sie weniger Tabellen und Inhaltssteuerelemente ineinander.",
  },
  emptyPart: { en: "{name} is empty", de: "{name} ist leer" },
  pageWithoutArea: { en: "page {index} has no area", de: "Seite {index} hat keine Fläche" },
  largePage: {
    en: "Page {index} of the {subject} is {width} × {height} pt; the limit is {edgePoints} pt an edge.",
    de: "Seite {index} misst {width} × {height} pt, erlaubt sind {edgePoints} pt je Kante.",
  },
  smallerPages: { en: "Use a PDF with smaller pages.", de: "Verwenden Sie ein PDF mit kleineren Seiten." },
  damagedPdf: {
    en: "The {subject} is damaged: {reason}.",
    shown: "The PDF is damaged: {reason}.",
    de: "Die PDF-Datei ist beschädigt: {reason}.",
  },
  encryptedPdf: {
    en: "The {subject} is encrypted.",
    shown: "The PDF is encrypted.",
    de: "Die PDF-Datei ist verschlüsselt.",
  },
  longPdf: {
    en: "The {subject} has {count} pages; the limit is {most}.",
    shown: "The PDF has {count} pages; the limit is {most}.",
    de: "Die PDF-Datei hat {count} Seiten, erlaubt sind {most}.",
  },
  noSuchPdfPage: {
    en: "There is no page {page}: the {subject} has {count} {pages}.",
    shown: "There is no page {page}.",
    de: "Es gibt keine Seite {page}.",
  },
  askFirstPage: { en: "Ask for page 1.", shown: "", de: "" },
  askOtherPage: { en: "Ask for a page from 1 to {count}.", shown: "", de: "" },
  pdfLacksPage: { en: "this PDF has no page {page}.", de: "Dieses PDF hat keine Seite {page}." },
  choosePage: { en: "Choose from 1 to {pageCount}.", de: "Wählen Sie eine von 1 bis {pageCount}." },
  unfinishedFile: {
    en: "The file {id} is not finalised.",
    shown: "The file has not been uploaded in full.",
    de: "Die Datei ist nicht vollständig hochgeladen.",
  },
  uploadRest: {
    en: "Upload the rest of it, then call finalize_artifact.",
    shown: "Upload it again.",
    de: "Laden Sie sie erneut hoch.",
  },
  fileOfOtherKind: {
    en: "{fileName} is {kind}, and {kinds} is needed.",
    de: "{fileName} ist eine {kind}-Datei. Nötig ist {kinds}.",
  },
  nameOtherFile: { en: "Name another file.", shown: "Choose another file.", de: "Wählen Sie eine andere Datei." },
  jobEnded: { en: "The job took too long and has ended.", de: "Die Arbeit hat zu lange gedauert und wurde beendet." },
  largeTemporaryFile: {
    en: "A temporary file is at most {size}, and {fileName} has {size2} bytes.",
    de: "Eine temporäre Datei darf höchstens {size} groß sein, und {fileName} hat {size2} Bytes.",
  },
  downloadInBrowser: { en: "The user can download it from its page in the browser.", shown: "", de: "" },
  uploadDiffers: {
    en: "{sha256} was announced, but the bytes received have {bytes}.",
    shown: "The file was changed on its way.",
    de: "Die Datei ist beim Hochladen verändert angekommen.",
  },
  hashAgain: { en: "Work out the SHA-256 of the whole file again.", shown: "", de: "" },
  uploadRemoved: {
    en: "This upload was removed; start a new one.",
    shown: "Upload the file again.",
    de: "Laden Sie die Datei erneut hoch.",
  },
  diskFull: { en: "The disk that holds the data folder is full.", de: "Der Datenträger mit dem Datenordner ist voll." },
  askForSpace: {
    en: "Ask whoever runs the deployment to free some space, then try again.",
    de: "Bitten Sie die Person, die den Dienst betreibt, Platz zu schaffen, und versuchen Sie es erneut.",
  },
  largeRequest: { en: "A request body is at most {size}.", de: "Eine Anfrage darf höchstens {size} groß sein." },
  sendLessAtOnce: { en: "Send less at a time.", de: "Senden Sie weniger auf einmal." },
  foreignHost: {
    en: "This server does not answer under that host name.",
    de: "Dieser Server antwortet nicht unter diesem Hostnamen.",
  },
  useOwnAddress: {
    en: "Use its own address, or set IMPRIMATUR_PUBLIC_URL.",
    de: "Verwenden Sie seine eigene Adresse oder setzen Sie IMPRIMATUR_PUBLIC_URL.",
  },
  foreignOrigin: {
    en: "The Origin header must be {origin}.",
    shown: "The app must be opened at {origin}.",
    de: "Die App muss unter {origin} geöffnet sein.",
  },
  openAtAddress: {
    en: "Open the app at that address.",
    shown: "Open it at that address.",
    de: "Öffnen Sie sie unter dieser Adresse.",
  },
  noRoute: { en: "There is no such route.", shown: "There is no such address.", de: "Diese Adresse gibt es nicht." },
  checkRoute: { en: "Check the method and the path.", shown: "Reload the page.", de: "Laden Sie die Seite neu." },
  fileNoJson: { en: "The file is not valid JSON: {detail}.", de: "Die Datei ist kein gültiges JSON: {detail}." },
  otherKind: { en: "The file is {found}, not {wanted}.", de: "Die Datei ist {found}. Nötig ist {wanted}." },
  chunkSize: {
    en: "A chunk has 1 byte to {size}.",
    de: "Ein Teil der Datei muss zwischen 1 Byte und {size} groß sein.",
  },
  sendThatSize: {
    en: "Send one of that size.",
    shown: "Upload the file again.",
    de: "Laden Sie die Datei erneut hoch.",
  },
  pastFileEnd: {
    en: "the file ends at {size}.",
    shown: "The file ends at byte {size}.",
    de: "Die Datei endet bei Byte {size}.",
  },
  askEarlier: { en: "Ask for an earlier one.", shown: "Download it again.", de: "Laden Sie sie erneut herunter." },
  uploadFinal: {
    en: "This file is finalised and cannot change.",
    de: "Diese Datei ist vollständig und lässt sich nicht mehr ändern.",
  },
  createOtherFile: { en: "Create another artifact.", shown: "Upload it again.", de: "Laden Sie sie erneut hoch." },
  continueAt: {
    en: "Continue at offset {next}.",
    shown: "Upload the file again.",
    de: "Laden Sie die Datei erneut hoch.",
  },
  pastAnnouncedSize: {
    en: "This chunk ends at {next}, past the announced size of {size} bytes.",
    shown: "The file is larger than the {size} bytes that were announced.",
    de: "Die Datei ist größer als die angekündigten {size} Bytes.",
  },
  sendNoMore: {
    en: "Send no more than that, or create another artifact with the right size.",
    shown: "Upload it again.",
    de: "Laden Sie sie erneut hoch.",
  },
  manyChunks: { en: "A file has at most {uploadChunks} chunks.", de: "Eine Datei hat höchstens {uploadChunks} Teile." },
  largerChunks: {
    en: "Release it and send larger chunks.",
    shown: "Upload it again.",
    de: "Laden Sie sie erneut hoch.",
  },
  uploadShort: {
    en: "{size} bytes were announced, and {received} received.",
    de: "Angekündigt waren {size} Bytes, angekommen sind {received}.",
  },
  uploadFrom: {
    en: "Upload the rest from offset {received}, or call release_artifact.",
    shown: "Upload the file again.",
    de: "Laden Sie die Datei erneut hoch.",
  },
} as const;
