export const count = (number) => Math.round(number).toLocaleString("en-US");
export const duration = (seconds) => (seconds < 1 ? `${count(seconds * 1000)} ms` : `${seconds.toFixed(2)} s`);
export const memory = (megabytes) => `${count(megabytes)} MB`;
export const factor = (ratio) => `${ratio.toFixed(ratio < 1 ? 2 : 1)}×`;

export function table(header, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}
