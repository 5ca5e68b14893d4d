// JSON whose integers have 64 bits. One that a number cannot hold exactly is a bigint.

const BIG = "$bigint";
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;

export function parse(text: string): unknown {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  const isBig = (token: string) => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  const marked = text.replace(STRING_OR_NUMBER, (it) => (isBig(it) ? `{"${BIG}":"${it}"}` : it));
  return JSON.parse(marked, (_, value: unknown) =>
    typeof value === "object" && value !== null && BIG in value ? BigInt(value[BIG] as string) : value,
  );
}

export function stringify(data: unknown): string {
  const text = JSON.stringify(data ?? null, (_, value: unknown) => {
    // JSON would write NaN as null, which is a blank.
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new TypeError(`${String(value)} is not a finite number`);
    }
    if (ArrayBuffer.isView(value)) return Array.from(value as Int32Array);
    return typeof value === "bigint" ? { [BIG]: String(value) } : value;
  });
  return text.replace(/\{"\$bigint":"(-?\d+)"\}/g, "$1");
}

/** Options as the library names them: `timeLimit` is `time_limit`. An infinite limit is none. */
export function stringifyOptions(options: object): string {
  const snake = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const stated = Object.entries(options).filter(([, value]) => value !== Infinity);
  return stringify(Object.fromEntries(stated.map(([name, value]) => [snake(name), value])));
}
