// The page's sentences, which the server has put into its language.

const words = JSON.parse(document.getElementById("words").textContent);

export const language = document.documentElement.dataset.language;

/** Return the sentence for a key of words.py, with values for its {names}. */
export const say = (key, values = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const paragraph = (sentences) => sentences.join(language === "zh" ? "" : " ");

/** Put commas in a count. It stays text, since it may be too long for a JavaScript number. */
export const grouped = (count) => BigInt(count).toLocaleString("en");

/** Head a list that may hold only the first of its items. */
export function listHeading(key, count, shown) {
  const heading = say(count === "1" ? `${key}_one` : `${key}_many`, { count: grouped(count) });
  return BigInt(count) > shown ? paragraph([heading, say("first_shown", { shown })]) : heading;
}
