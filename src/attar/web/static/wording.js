// The library's messages also serve the terminal. Here they lose what the page has no use for.

const COMMAND = String.raw`(?:(?<![\w-])--[a-z]|\x60attar )`;
const UP_TO_THE_FULL_STOP = String.raw`(?:[^.]|\.(?=\S))*`;
const REWORDINGS = [
  [/^(?:formula|pasted|The shelf), (?:row|line) \d+(?:, '([^']*)')?: /, (_, name) => (name ? `${name}: ` : "")],
  [/\b(row|rows) of the inventory\b/g, (_, rows) => `${rows === "row" ? "bottle" : "bottles"} on your shelf`],
  [/^pasted\b/, "The text"],
  [new RegExp(String.raw`, as in --${UP_TO_THE_FULL_STOP}`, "g"), ""],
  [new RegExp(String.raw`(?:;|, and) [^.;]*${COMMAND}${UP_TO_THE_FULL_STOP}`, "g"), ""],
  [new RegExp(String.raw`(?<=[.?]) [^.?]*${COMMAND}${UP_TO_THE_FULL_STOP}\.?`, "g"), ""],
  [new RegExp(String.raw` \([^()]*${COMMAND}[^()]*\)`, "g"), ""],
  [/(?:, | or )(?:a |its )?SMILES(?= or|,|\.|;|$)/g, " or structure"],
  [/\b(?:valid )?SMILES\b/g, "structure"],
];

export const plain = (message) => REWORDINGS.reduce((text, [pattern, instead]) => text.replace(pattern, instead), message);
