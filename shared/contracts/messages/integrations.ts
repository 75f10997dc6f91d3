/** Why a call to another system fails, or its settings are refused. */
export const integrationMessages = {
  bedrockFailed: {
    en: "Amazon Bedrock failed with {name}: {detail}",
    de: "Amazon Bedrock ist mit {name} fehlgeschlagen: {detail}",
  },
  bedrockStopped: {
    en: "Amazon Bedrock stopped the model's answer ({stopReason}).",
    de: "Amazon Bedrock hat die Antwort des Modells abgebrochen ({stopReason}).",
  },
  oneSender: { en: "a mail needs exactly one sender.", de: "Eine Mail braucht genau einen Absender." },
  allHaveIt: { en: "All of its recipients have it already.", de: "Alle Empfänger haben sie schon." },
  rpcError: { en: "JSON-RPC error {code}: {quoted}.", de: "JSON-RPC-Fehler {code}: {quoted}." },
  mcpAnswer: { en: "The MCP server answered HTTP {status}.", de: "Der MCP-Server hat mit HTTP {status} geantwortet." },
  invalidMcp: { en: "The answer is not valid MCP: {quoted}.", de: "Die Antwort ist kein gültiges MCP: {quoted}." },
  modelAnswer: {
    en: "The language model answered HTTP {status}{detail}",
    de: "Das Sprachmodell hat geantwortet: HTTP {status}{detail}",
  },
  noCompletion: {
    en: "The language model's answer is not a chat completion.",
    de: "Die Antwort des Sprachmodells hat nicht die erwartete Form.",
  },
  modelFiltered: {
    en: "A filter stopped the model's answer.",
    de: "Ein Filter hat die Antwort des Modells abgebrochen.",
  },
  largeAnswer: { en: "The answer is larger than {size}.", de: "Die Antwort ist größer als {size}." },
  beforeStop: { en: "before this server had to stop", de: "vor dem Beenden dieses Servers" },
  withinSeconds: { en: "within {seconds} seconds", de: "innerhalb von {seconds} Sekunden" },
  noAnswerWithin: { en: "no answer {waited}", de: "keine Antwort {waited}" },
  thereWas: { en: "There was {cause}.", de: "Es gab {cause}." },
  unreadableKey: {
    en: "The private key cannot be read: {detail}.",
    de: "Der private Schlüssel ist nicht lesbar ({detail}).",
  },
  wrongPassphrase: {
    en: "The private key needs a passphrase, which is missing or wrong.",
    de: "Der private Schlüssel braucht eine Passphrase. Sie fehlt oder ist falsch.",
  },
  publicKeyGiven: {
    en: "This is a public key, which belongs on the server.",
    de: "Das ist ein öffentlicher Schlüssel. Er gehört auf den Server.",
  },
  puttyKey: {
    en: "This key is in PuTTY's format. PuTTYgen converts it under Conversions, Export OpenSSH key.",
    de: "Dieser Schlüssel hat das Format von PuTTY. PuTTYgen wandelt ihn unter Conversions, Export OpenSSH key um.",
  },
  signInRefused: {
    en: "The server refused the sign-in of {username}.",
    de: "Der Server hat die Anmeldung von {username} abgelehnt.",
  },
  noSftp: {
    en: "The server offers no SFTP that can be used: {message}.",
    de: "Der Server bietet kein nutzbares SFTP an ({message}).",
  },
  otherHostKey: {
    en: "The server does not have the host key {hostKey}",
    de: "Der Server hat nicht den Hostschlüssel {hostKey}",
  },
  noHostKey: { en: "No host key is set", de: "Es ist kein Hostschlüssel eingetragen" },
  nothingSent: { en: "{problem}, so nothing was sent.", de: "{problem}, daher wurde nichts gesendet." },
  serverShows: { en: "The server shows {shown}.", de: "Der Server zeigt {shown}." },
  askForFingerprint: {
    en: "Ask whoever runs it for the fingerprint, and enter that.",
    de: "Fragen Sie seinen Betreiber nach dem Fingerabdruck und tragen Sie diesen ein.",
  },
  noUsableKey: { en: "none that can be used", de: "keinen verwendbaren" },
  probeRemoved: { en: "and removed it", de: "und wieder entfernt" },
  probeStays: { en: "but did not let {renamed} be removed", de: "aber {renamed} nicht entfernen lassen" },
  probeTaken: {
    en: "The server took a hidden file, renamed it, {ending}.",
    de: "Der Server hat eine versteckte Datei angenommen, umbenannt {ending}.",
  },
  storedEarlier: { en: "An earlier attempt has stored {unique}.", de: "Ein früherer Versuch hat {unique} abgelegt." },
  storedAs: { en: "Stored as {wanted}.", de: "Als {wanted} abgelegt." },
  storedAsOther: {
    en: "Stored as {unique}, since {wanted} exists.",
    de: "Als {unique} abgelegt, da es {wanted} schon gibt.",
  },
  bothExist: {
    en: "Both {wanted} and {unique} exist, and neither is replaced.",
    de: "{wanted} und {unique} gibt es schon, und keine von beiden wird ersetzt.",
  },
  renameUnconfirmed: {
    en: "The file was uploaded, but its renaming was not confirmed: {cause}.",
    de: "Die Datei wurde hochgeladen, aber ihre Umbenennung nicht bestätigt: {cause}.",
  },
  fileUndelivered: { en: "The file was not delivered: {cause}.", de: "Die Datei wurde nicht zugestellt: {cause}." },
  storeRefused: {
    en: "The server refused to store a file in {folder}: {cause}.",
    de: "Der Server hat es abgelehnt, eine Datei {folder} abzulegen: {cause}.",
  },
  inFolder: { en: "the folder {folder}", de: "im Ordner {folder}" },
  inOwnFolder: { en: "the account's folder", de: "im Ordner des Kontos" },
  noApiKey: { en: "There is no such API key.", de: "Diesen API-Schlüssel gibt es nicht." },
  noDestination: { en: "There is no {singular} {name}.", de: "Das Ziel {name} gibt es nicht." },
  failsTest: {
    en: "The {singular} does not answer a test, so nothing was sent.",
    de: "Das Ziel antwortet nicht auf einen Test, daher wurde nichts gesendet.",
  },
  noTokenWithStatus: {
    en: "The token address gave no access token (HTTP {status}).",
    de: "Die Token-Adresse hat kein Zugriffstoken geliefert (HTTP {status}).",
  },
  noToken: { en: "The token address gave no access token.", de: "Die Token-Adresse hat kein Zugriffstoken geliefert." },
  manyDestinations: {
    en: "A tenant has at most {perKind} {singular}s.",
    de: "Ein Mandant hat höchstens {perKind} Ziele dieser Art.",
  },
  deleteUnused: { en: "Delete one that is no longer used.", de: "Löschen Sie eines, das nicht mehr verwendet wird." },
  largeOffer: {
    en: "The server's tools, resources and prompts take more than {size}.",
    de: "Die Tools, Ressourcen und Prompts des Servers sind größer als {size}.",
  },
  smallerEndpoint: {
    en: "Use an endpoint of it that offers fewer.",
    de: "Verwenden Sie einen Endpunkt, der weniger anbietet.",
  },
  offersNoTool: { en: "{name} offers no tool {name2}.", de: "{name} bietet kein Tool {name2} an." },
  reloadServer: { en: "Reload the server.", de: "Laden Sie den Server neu." },
  noFixedHost: { en: "The address has no fixed host.", de: "Die Adresse hat keinen festen Host." },
  theAddress: { en: "the address", de: "die Adresse" },
  theHeader: { en: "the header {name}", de: "der Header {name}" },
  dotSegment: {
    en: "The path {rest} has a segment of dots only.",
    de: "Der Pfad {rest} hat einen Abschnitt, der nur aus Punkten besteht.",
  },
  noMcpServer: { en: "There is no MCP server {server}.", de: "Den MCP-Server {server} gibt es nicht." },
  noEnabledTool: {
    en: "The MCP server {server} has no enabled tool {tool}.",
    de: "Der MCP-Server {server} hat kein freigeschaltetes Tool {tool}.",
  },
  theArguments: { en: "the arguments", de: "die Argumente" },
  argumentsUnfit: {
    en: "The arguments do not fit the inputSchema of {tool}: {problem}",
    shown: "The arguments do not fit the input schema of {tool}: {problem}",
    de: "Die Argumente passen nicht zum Eingabeschema von {tool}: {problem}",
  },
  toolReports: { en: "{tool} reports an error: {text}", de: "{tool} meldet einen Fehler: {text}" },
  thePrompt: { en: "the prompt", de: "der Prompt" },
  answerCutOff: {
    en: "The model's answer was cut off at {maxTokens} tokens.",
    de: "Die Antwort des Modells wurde nach {maxTokens} Tokens abgeschnitten.",
  },
  answerEmpty: { en: "The model's answer is empty.", de: "Die Antwort des Modells ist leer." },
  answerNoJson: { en: "The model's answer is not JSON.", de: "Die Antwort des Modells ist kein JSON." },
  partOfStep: { en: "{part} of the step {name}", de: "{part} des Schritts {name}" },
  largeSteps: {
    en: "A template's steps take at most {size} together.",
    de: "Die Schritte einer Vorlage dürfen zusammen höchstens {size} groß sein.",
  },
  shortenSteps: { en: "Shorten the expressions and prompts.", de: "Kürzen Sie die Ausdrücke und Prompts." },
  startWithBrace: { en: "Start it with {.", de: "Beginnen Sie mit {." },
  mailSignInFailed: {
    en: "The mail server {name} could not be signed in to.",
    de: "Die Anmeldung am Mailserver {name} ist fehlgeschlagen.",
  },
  correctOrTest: { en: "Correct or test it.", de: "Korrigieren oder testen Sie ihn." },
  noAlert: { en: "no alert is named {unknown}.", de: "Keine Benachrichtigung heißt {unknown}." },
  noMainDestination: {
    en: "the main tenant has no {kind} {destination}.",
    shown: "The main tenant has no destination {destination}.",
    de: "Der Hauptmandant hat kein Ziel {destination}.",
  },
  chooseOrAdd: {
    en: "Choose another, or add it under Integration.",
    de: "Wählen Sie ein anderes oder legen Sie es unter Integration an.",
  },
  noModel: {
    en: "This deployment has no language model, so its AI features are off.",
    de: "Diese Installation hat kein Sprachmodell, daher sind ihre KI-Funktionen aus.",
  },
  askForModel: {
    en: "Ask whoever runs this deployment to set IMPRIMATUR_MODEL.",
    de: "Bitten Sie die Person, die den Dienst betreibt, IMPRIMATUR_MODEL zu setzen.",
  },
  analyseAgain: {
    en: "Try again, or read the failure with get_process_diagnostics.",
    shown: "Try again.",
    de: "Versuchen Sie es erneut.",
  },
  nothingToAnalyse: {
    en: "Process {id} has no failure to analyse.",
    de: "Der Prozess {id} hat keinen Fehler, der sich analysieren ließe.",
  },
  nameBlocked: { en: "Name a blocked one.", shown: "", de: "" },
  modelSilent: {
    en: "The language model gave no answer: {detail}",
    de: "Das Sprachmodell hat nicht geantwortet: {detail}",
  },
  analysisCutOff: {
    en: "The language model's answer was cut off at {maxTokens} tokens.",
    de: "Die Antwort des Sprachmodells wurde nach {maxTokens} Tokens abgeschnitten.",
  },
  noCauseNamed: { en: "The language model named no cause.", de: "Das Sprachmodell hat keine Ursache genannt." },
} as const;
