/** Why signing in, or a change to an account, is refused. */
export const accountMessages = {
  wrongSignIn: {
    en: "The e-mail address or the password is wrong.",
    de: "Die E-Mail-Adresse oder das Passwort ist falsch.",
  },
  askForResetLink: {
    en: "Try again, or ask an admin for a reset link.",
    de: "Versuchen Sie es erneut oder bitten Sie einen Admin um einen Link zum Zurücksetzen.",
  },
  typeAgain: { en: "Type it again.", de: "Geben Sie es erneut ein." },
  resetLinkEnded: {
    en: "This reset link was used already, has expired, or was replaced by a newer one.",
    de: "Dieser Link wurde schon verwendet, ist abgelaufen oder wurde durch einen neueren ersetzt.",
  },
  askForNewLink: { en: "Ask an admin for a new one.", de: "Bitten Sie einen Admin um einen neuen." },
  typeNextCode: { en: "Type the next one that the app shows.", de: "Geben Sie den nächsten ein, den die App zeigt." },
  hasAuthenticator: {
    en: "This account has an authenticator already.",
    de: "Dieses Konto hat schon eine Authenticator-App.",
  },
  useOrRemove: { en: "Use it, or remove it first.", de: "Verwenden Sie sie oder entfernen Sie sie zuerst." },
  setUpExpired: { en: "This set-up has expired.", de: "Diese Einrichtung ist abgelaufen." },
  subTenantOff: { en: "The sub-tenant {name} is switched off.", de: "Der Untermandant {name} ist ausgeschaltet." },
  adminSwitchesOn: {
    en: "An admin with main-tenant access can switch it on.",
    de: "Ein Admin mit Zugriff auf den Hauptmandanten kann ihn einschalten.",
  },
  userUnavailable: {
    en: "This user is deactivated or outside your sub-tenant.",
    de: "Diese Person ist deaktiviert oder gehört nicht zu Ihrem Untermandanten.",
  },
  userOutside: {
    en: "This user is outside your sub-tenant.",
    de: "Diese Person gehört nicht zu Ihrem Untermandanten.",
  },
  askMainAdmin: {
    en: "Ask an admin with main-tenant access.",
    de: "Wenden Sie sich an einen Admin mit Zugriff auf den Hauptmandanten.",
  },
  notYourself: {
    en: "You cannot deactivate or confine yourself, or give up your own admin role.",
    de: "Sie können sich nicht selbst deaktivieren, beschränken oder die Admin-Rolle nehmen.",
  },
  askOtherAdmin: { en: "Ask another admin to do it.", de: "Bitten Sie einen anderen Admin darum." },
  keepsAnAdmin: { en: "That way the tenant always keeps one.", de: "So behält der Mandant immer einen." },
  ownResetLink: {
    en: "A reset link for yourself would get round the check of your current password.",
    de: "Ein Link für Sie selbst würde die Prüfung Ihres aktuellen Passworts umgehen.",
  },
  changeUnderAccount: {
    en: "Change your password under Account, or ask another admin.",
    de: "Ändern Sie Ihr Passwort unter Konto oder bitten Sie einen anderen Admin.",
  },
  deactivated: { en: "{email} is deactivated.", de: "{email} ist deaktiviert." },
  activateFirst: { en: "Activate the user first.", de: "Aktivieren Sie die Person zuerst." },
  sessionAlone: {
    en: "Your session alone cannot change how you sign in.",
    de: "Ihre Sitzung allein kann nicht ändern, wie Sie sich anmelden.",
  },
  doUnderAccount: {
    en: "Do it under Account, or ask another admin.",
    de: "Tun Sie das unter Konto oder bitten Sie einen anderen Admin.",
  },
  otherBrowser: {
    en: "This connection was allowed in another browser session.",
    de: "Diese Verbindung wurde in einer anderen Browsersitzung erlaubt.",
  },
  openInThatBrowser: {
    en: "Open the link in that browser, or connect again from this one.",
    de: "Öffnen Sie den Link in jenem Browser oder verbinden Sie sich aus diesem neu.",
  },
  noSuchConnection: {
    en: "You have no such connection, or it has ended.",
    de: "Sie haben keine solche Verbindung, oder sie ist beendet.",
  },
  connectAgain: { en: "Connect again.", de: "Verbinden Sie sich erneut." },
  resumeWork: {
    en: "Earlier work can then be resumed under Open work.",
    de: "Frühere Arbeit lässt sich dann bei der offenen Arbeit fortsetzen.",
  },
  providerFailed: {
    en: "The identity provider failed or refused: {detail}.",
    de: "Der Identitätsanbieter ist ausgefallen oder hat abgelehnt ({detail}).",
  },
  checkProvider: {
    en: "If it lasts, an admin must check the issuer, the client and its secret.",
    de: "Bleibt es dabei, muss ein Admin Aussteller, Client und Geheimnis prüfen.",
  },
  noSingleSignOn: {
    en: "No tenant of that id has single sign-on.",
    de: "Kein Mandant mit dieser ID hat Single Sign-on.",
  },
  askForId: { en: "Ask an admin for the id.", de: "Fragen Sie einen Admin nach der ID." },
  signInExpired: {
    en: "This sign-in has expired, or was not started in this browser.",
    de: "Diese Anmeldung ist abgelaufen oder wurde nicht in diesem Browser begonnen.",
  },
  signInAgain: { en: "Sign in again.", de: "Melden Sie sich erneut an." },
  noGroupRole: {
    en: "None of your groups, in the claim {claim}, has a role here.",
    de: "Keine Ihrer Gruppen (Claim {claim}) hat hier eine Rolle.",
  },
  noVerifiedAddress: {
    en: "The identity provider names no verified e-mail address for you.",
    de: "Der Identitätsanbieter nennt für Sie keine bestätigte E-Mail-Adresse.",
  },
  linkAccounts: {
    en: "Sign in with your password and link the accounts under Account, or ask an admin.",
    de: "Melden Sie sich mit Ihrem Passwort an und verknüpfen Sie die Konten unter Konto, oder fragen Sie einen Admin.",
  },
  linkedElsewhere: {
    en: "{email} is linked to another account at the identity provider.",
    de: "{email} ist beim Identitätsanbieter mit einem anderen Konto verknüpft.",
  },
  noAccount: { en: "{email} has no account in this tenant.", de: "{email} hat in diesem Mandanten kein Konto." },
  identityTaken: {
    en: "This account at the identity provider is linked to another user.",
    de: "Dieses Konto des Identitätsanbieters ist mit einer anderen Person verknüpft.",
  },
  askTenantAdmin: { en: "Ask an admin of the tenant.", de: "Wenden Sie sich an einen Admin des Mandanten." },
  noWayIn: {
    en: "You have no password, so this would leave you no way to sign in.",
    de: "Sie haben kein Passwort und könnten sich danach nicht mehr anmelden.",
  },
  getResetLink: {
    en: "Get a reset link from another admin first.",
    de: "Lassen Sie sich zuerst von einem anderen Admin einen Link zum Zurücksetzen geben.",
  },
  ownSessionDiffers: {
    en: "Your own session was not opened in the way that you are about to require.",
    de: "Ihre eigene Sitzung wurde nicht so eröffnet, wie Sie es nun verlangen wollen.",
  },
  tryProviderFirst: {
    en: "Save the provider without requiring it, and sign in through it or link it under Account.",
    de: "Speichern Sie den Anbieter, ohne ihn zu verlangen, und melden Sie sich darüber an oder verknüpfen Sie ihn unter Konto.",
  },
  setUpAuthenticator: {
    en: "Set up an authenticator under Account, or sign in again with its code.",
    de: "Richten Sie unter Konto eine Authenticator-App ein oder melden Sie sich mit ihrem Code neu an.",
  },
  needsBrowser: {
    en: "This needs a signed-in browser.",
    shown: "You must be signed in for this.",
    de: "Dafür müssen Sie angemeldet sein.",
  },
  signIn: { en: "Sign in.", de: "Melden Sie sich an." },
  noBearer: { en: "A bearer token does not work here.", shown: "", de: "" },
  chooseOtherUser: { en: "Choose another user.", de: "Wählen Sie eine andere Person." },
  subTenantsOff: {
    en: "The module sub_tenants is off for this tenant.",
    shown: "Sub-tenants are switched off for this tenant.",
    de: "Untermandanten sind für diesen Mandanten ausgeschaltet.",
  },
  leaveSubTenantOut: {
    en: "Switch it on, or leave the sub-tenant out.",
    shown: "Have them switched on, or leave the sub-tenant out.",
    de: "Lassen Sie sie einschalten oder geben Sie keinen Untermandanten an.",
  },
  noUser: { en: "There is no user {value}.", de: "Die Person {value} gibt es nicht." },
  checkUser: { en: "Check the address or id.", shown: "Check the address.", de: "Prüfen Sie die Adresse." },
  connectionUnknown: { en: "There is no such connection.", de: "Diese Verbindung gibt es nicht." },
  providerChanged: {
    en: "The tenant's identity provider has just changed.",
    de: "Der Identitätsanbieter des Mandanten wurde gerade geändert.",
  },
  callsItself: { en: "it calls itself {named}", de: "er nennt sich {named}" },
  noIdToken: { en: "it sent no ID token", de: "er hat kein ID-Token gesendet" },
  enterIt: { en: "Enter it.", de: "Bitte eingeben." },
  enterAfterChange: {
    en: "After a change of issuer, enter it again.",
    de: "Nach einem Wechsel des Ausstellers ist das erneut nötig.",
  },
  rateLimited: { en: "Too many {what}.", shown: "There were too many attempts.", de: "Es gab zu viele Versuche." },
  waitSeconds: { en: "Try again in {seconds} seconds.", de: "Versuchen Sie es in {seconds} Sekunden erneut." },
  wrongSecret: { en: "it is wrong.", de: "Die Eingabe ist falsch." },
  wrongCode: { en: "it is wrong, or was used already.", de: "Der Code ist falsch oder wurde schon verwendet." },
  ruleChanged: {
    en: "The rule or an account has changed since you read it.",
    de: "Die Regel oder ein Konto hat sich geändert, seit Sie die Seite geladen haben.",
  },
  lookAtPresent: {
    en: "Look at the present state, and make your change on that.",
    de: "Sehen Sie sich den jetzigen Stand an und ändern Sie diesen.",
  },
  cannotConfirm: {
    en: "{unknown} is no active user who can sign in and change anything.",
    de: "{unknown} ist keine aktive Person, die sich anmelden und etwas ändern kann.",
  },
  confirmAfterSignIn: {
    en: "An account is confirmed after its owner has set a password or signed in.",
    de: "Ein Konto lässt sich bestätigen, sobald die Person ein Passwort gesetzt oder sich angemeldet hat.",
  },
  changedByOthers: {
    en: "Someone else has changed {what} since you read it: {changes}.",
    shown: "Someone else has changed this since you loaded it.",
    de: "Jemand hat dies geändert, seit Sie es geladen haben.",
  },
  nothingSaved: { en: "Nothing was saved.", de: "Es wurde nichts gespeichert." },
  consentEnded: {
    en: "This request to connect has expired or was answered already.",
    de: "Diese Verbindungsanfrage ist abgelaufen oder wurde schon beantwortet.",
  },
  connectFromClient: {
    en: "Start connecting again from the client.",
    de: "Starten Sie die Verbindung erneut im Client.",
  },
} as const;
