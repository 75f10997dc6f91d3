/** A name of a tool, type or step, an id such as `cmp_0my8j1duv`, or an input such as `fileArtifactId`. */
const apiName = /\b[a-z]+_[a-z\d_]+\b|\b[a-z]+(?:[A-Z][a-z]+)*(?:Ids?|Identifier|Sha256|Type)\b/;
/** Tags and file names are the user's own words, whatever they look like. */
const ownWords = /<<.*?>>|\{.*?\}|\S+\.\w{2,4}\b/g;

/** Whether a message of the server reads well to someone who has never seen the API. */
export function isPlain(message: string): boolean {
  return !apiName.test(message.replace(ownWords, ""));
}
