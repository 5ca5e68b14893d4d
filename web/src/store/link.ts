// A shared link: `#v1=` and then some JSON, deflated, in base 64. docs/workbench.md has the format, which is kept.

import { type Work, isTable, workOn } from "../model/work.ts";

/** Bytes, once unpacked. */
const LARGEST = 2 << 20;
const FRAGMENT = /#v(\d+)=(\S*)/;

export async function linkTo({ title, rules, givens, caveat }: Work, base: string): Promise<string> {
  const json = new Blob([JSON.stringify({ title, rules, givens, caveat })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const digits = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `${base}#v1=${digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The fragment of a shared link, if the text has one. */
export function fragmentOf(text: string): string | undefined {
  return FRAGMENT.exec(text)?.[0];
}

export async function readLink(fragment: string): Promise<Work> {
  const [, version, digits = ""] = FRAGMENT.exec(fragment) ?? [];
  if (version !== "1") throw new Error("This link was made by a newer version of the workbench.");
  const data = await unpacked(digits).catch((error: unknown) => {
    throw error instanceof RangeError ? error : new Error("This link is damaged. It may have been cut short.");
  });
  const { title, rules, givens, caveat } = isTable(data) ? data : {};
  if (typeof rules !== "string" || !isTable(givens)) throw new Error("This link holds no puzzle.");
  const text = (value: unknown) => (typeof value === "string" ? value.slice(0, 300) : undefined);
  return workOn({ rules, givens, title: text(title) ?? "", caveat: text(caveat) });
}

/** The name under which progress on a link is stored. */
export function idOfLink(fragment: string): string {
  const hash = Array.from(fragment).reduce(
    (sum, sign) => BigInt.asUintN(64, (sum ^ BigInt(sign.charCodeAt(0))) * 0x100000001b3n),
    0xcbf29ce484222325n,
  );
  return `link-${hash.toString(36)}`;
}

async function unpacked(digits: string): Promise<unknown> {
  const bytes = Uint8Array.from(atob(digits.replaceAll("-", "+").replaceAll("_", "/")), (sign) => sign.charCodeAt(0));
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > LARGEST) output.terminate();
      else output.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  const text = await new Response(stream.pipeThrough(limited)).text();
  if (size > LARGEST) throw new RangeError("This link unpacks to more than 2 MB, which no puzzle needs.");
  const data: unknown = JSON.parse(text);
  // What lies too deep to be written again could be neither stored nor sent to a worker.
  structuredClone(data);
  return data;
}
