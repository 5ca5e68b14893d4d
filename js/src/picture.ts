import type * as Glue from "../wasm/core.js";
import { Owner, call, handle, print } from "./module.js";
import { parse } from "./json.js";
import type { Scene, Spot } from "./types.js";

/** A puzzle, a solution or a finding, ready to be drawn. */
export class Picture extends Owner {
  /** As data: its shapes, and the cells, edges, corners and margins that they belong to. */
  scene(): Scene {
    return parse(call(() => handle<Glue.Picture>(this).scene())) as Scene;
  }

  /** What has no place on a board, as lines whose columns are aligned with spaces. */
  lines(): string[] {
    return call(() => handle<Glue.Picture>(this).lines());
  }

  /** Without its title, its `lines` and its captions, for a page that sets text itself. */
  boards(): Picture {
    return new Picture(call(() => handle<Glue.Picture>(this).boards()));
  }

  toSvg(): string {
    return call(() => handle<Glue.Picture>(this).to_svg());
  }

  /** In box-drawing characters. */
  toText({ colour = false, width = 120 } = {}): string {
    return call(() => handle<Glue.Picture>(this).to_text(colour, width));
  }

  /** It needs `init({ full: true })`. */
  toPng(): Uint8Array {
    return print((module) => module.png(handle(this)));
  }

  /** It needs `init({ full: true })`. */
  toPdf(): Uint8Array {
    return print((module) => module.pdf(handle(this)));
  }
}

/**
 * The spot of one kind whose outline holds a point. Of several, it is the nearest. It needs no `init`,
 * so a page can use it on a scene from a worker.
 */
export function spotAt(scene: Scene, place: Spot["place"], x: number, y: number): Spot | undefined {
  const holds = ({ outline }: Spot) => {
    const turns = outline.map((a, at) => {
      const b = outline[at + 1] ?? outline[0] ?? a;
      return (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
    });
    return turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0);
  };
  const distance = ({ centre }: Spot) => Math.hypot(centre[0] - x, centre[1] - y);
  const around = scene.spots.filter((spot) => spot.place === place && holds(spot));
  return around.sort((a, b) => distance(a) - distance(b))[0];
}
