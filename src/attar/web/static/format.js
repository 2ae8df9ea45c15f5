// Numbers, dates and lists as words.

const significant = (digits) => new Intl.NumberFormat("en", { maximumSignificantDigits: digits, useGrouping: false });
const [three, five] = [significant(3), significant(5)];
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

// 99.97 beside a trace must not read as 100.
export const figure = (value) => (value > 99 ? String(Number(value.toFixed(3))) : three.format(value));
export const amount = (value) => (value > 99 ? figure(value) : five.format(value));
export const percent = (value) => `${figure(value)}%`;
export const share = (part) => (part > 0 && part < 0.005 ? "under 1%" : `${Math.round(100 * part)}%`);
export const score = (value) => (Math.abs(value) < 0.005 ? "0.00" : value.toFixed(2).replace("-", "−"));
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const when = (time) => dates.format(new Date(time));

/** A bottle's dilution, where its name does not say it. */
export const dilutionOf = ({ name, dilution }) =>
  dilution === 100 || name.includes(`${dilution}%`) ? "" : `at ${percent(dilution)}`;

/** A typed number, with a point or a comma. It throws where that is not one plain number. */
export function readNumber(typed) {
  const text = typed.trim().replace(/\s*[%g]$/, "");
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) throw new Error(`Is that ${text.replace(",", ".")} or ${text.replace(",", "")}? Write one of those.`);
  if (!/^(\d+[.,]?\d*|[.,]\d+)$/.test(text)) throw new Error(`“${typed}” is not a number.`);
  return Number(text.replace(",", "."));
}
