// Numbers and lists as words.

const significant = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, useGrouping: false });

// 99.97 beside a trace must not read as 100.
export const figure = (value) => (value > 99 ? String(Number(value.toFixed(3))) : significant.format(value));
export const percent = (value) => `${figure(value)}%`;
export const share = (part) => (part > 0 && part < 0.005 ? "under 1%" : `${Math.round(100 * part)}%`);
export const score = (value) => (Math.abs(value) < 0.005 ? "0.00" : value.toFixed(2).replace("-", "−"));
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** A bottle's strength, where its name does not say it. */
export const strength = ({ name, dilution }) =>
  dilution === 100 || name.includes(`${dilution}%`) ? "" : `at ${percent(dilution)}`;
