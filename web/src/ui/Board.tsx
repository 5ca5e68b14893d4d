// The board: the library's picture, what has been found out about it, and the pen on top.

import { useSignal, useSignalEffect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Scene } from "puz-solver";
import { type Box, type Point, boxAround, boxOf, layersOf } from "../model/geometry.ts";
import { layered } from "../model/layering.ts";
import type { Drawing, View } from "../model/work.ts";
import type { Pen } from "../session/pen.ts";
import type { Session } from "../session/session.ts";
import { Shapes } from "./Figure.tsx";
import { pressKey, releaseKey, usePointer } from "./input.ts";

/** A drawing of the same puzzle, of which the marks are shown, and perhaps the answer. */
export interface Overlay {
  drawing: Drawing;
  showsAnswer?: boolean;
  /** Of its marks. */
  tone?: "clash" | "look";
}

/** Screen pixels to one of a scene's, at most. */
const MOST_ZOOM = 2.1;

interface Props {
  session: Session;
  pen: Pen;
  view: View;
  overlay: Overlay | undefined;
}

export function Board({ session, pen, view: { scene, lines }, overlay }: Props) {
  const layers = useMemo(() => layersOf(scene), [scene]);
  const layer = useSignal<number | undefined>(layers.length > 0 && innerWidth < 600 ? 0 : undefined);
  useSignalEffect(() => {
    const own = /l(\d+)$/.exec(pen.cursor.value ?? "")?.[1];
    if (own && layer.peek() !== undefined) layer.value = Number(own) - 1;
  });
  const pointer = usePointer(pen);
  const shown = layers[layer.value ?? -1];
  const box = shown ? boxOf(shown) : withStops(scene.view_box, pen);
  const words = overlay?.showsAnswer ? overlay.drawing.lines : lines;
  return (
    <div class="board paper" aria-busy={session.isDrawing.value}>
      {layers.length > 0 && (
        <div class="segments" role="group" aria-label="Layers">
          {[undefined, ...layers.keys()].map((it) => (
            <button key={it} aria-pressed={layer.value === it} onClick={() => (layer.value = it)}>
              {it === undefined ? "All layers" : it + 1}
            </button>
          ))}
        </div>
      )}
      {scene.shapes.length + scene.spots.length > 0 && (
        <svg
          class="figure"
          viewBox={box.join(" ")}
          style={{ "--aspect": box[2] / box[3], "--widest": `${box[2] * MOST_ZOOM}px` }}
          role="application"
          aria-label={`Board of ${session.title.value}`}
          aria-describedby="tool-help keyboard-help"
          tabindex={0}
          onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && pen.arrive()}
          onBlur={() => pen.up()}
          onKeyDown={(event) => pressKey(pen, event)}
          onKeyUp={(event) => releaseKey(pen, event)}
          {...pointer}
        >
          <g aria-hidden="true">
            <Picture scene={scene} overlay={overlay} />
            <PenMarks session={session} pen={pen} />
          </g>
        </svg>
      )}
      {words.length > 0 && <pre class="lines">{words.join("\n")}</pre>}
      <Announcer session={session} pen={pen} />
    </div>
  );
}

function withStops([left, top, width, height]: Box, pen: Pen): Box {
  const unseen = pen.tool.value?.stops.filter((stop) => stop.isUnseen).flatMap((stop) => stop.outline) ?? [];
  return boxAround([[left, top], [left + width, top + height], ...unseen], 1);
}

function Picture({ scene, overlay }: { scene: Scene; overlay: Overlay | undefined }) {
  const [found, showsAnswer] = [overlay?.drawing.scene, overlay?.showsAnswer ?? false];
  const layers = useMemo(() => layered(scene, found, showsAnswer), [scene, found, showsAnswer]);
  return (
    <>
      <Shapes shapes={layers.ground} />
      <Shapes shapes={layers.foundBelow} class="faint" />
      <Shapes shapes={layers.clues} />
      <Shapes shapes={layers.foundAbove} class="faint" />
      <Shapes shapes={layers.open} class="open" />
      <Shapes shapes={layers.marks} class={`marks ${overlay?.tone ?? "clash"}`} />
    </>
  );
}

const points = (all: Point[]) => all.join(" ");

function PenMarks({ session, pen }: { session: Session; pen: Pen }) {
  const [tool, stops, work] = [pen.tool.value, pen.stops.value, session.work.value];
  const at = (ids: (string | undefined)[]) => ids.flatMap((id) => stops.get(id ?? "") ?? []);
  const areas = (ids: (string | undefined)[], name: string) =>
    at([...new Set(ids)]).map((stop) => <polygon key={stop.id} class={name} points={points(stop.outline)} />);
  const places = useMemo(() => {
    const margins = pen.tools.value.filter((it) => it.field.index === "margin" && it.name !== tool?.name);
    // A setter needs to see the cells even of a board that is printed without them.
    const isBare = !session.isPlaying.value && !session.view.value?.scene.shapes.some((it) => it.role === "grid");
    return (
      <g class="places">
        {tool?.stops.map((it) => (
          <polygon class={it.isUnseen || isBare ? "unseen" : undefined} data-stop={it.id} points={points(it.outline)} />
        ))}
        {tool?.edges?.map((it) => (
          <polygon data-edge={it.id} points={points(it.outline)} />
        ))}
        {margins
          .flatMap((it) => it.stops)
          .map((it) => (
            <polygon class="unseen" points={points(it.outline)} />
          ))}
      </g>
    );
  }, [tool]);
  const traces = pen.tools.value.flatMap((it) => it.traces?.(work) ?? []).filter((line) => line.length > 0);
  const stroke = pen.stroke.value;
  return (
    <>
      {places}
      <path
        class={session.isPlaying.value ? "trace answer" : "trace"}
        d={traces.map((line) => `M${points(line)}h0`).join("")}
      />
      {areas(pen.selection.value, tool?.trail === "selection" ? "selected" : "chosen")}
      {tool?.trail === "line" ? (
        <polyline class="trail" points={points(at(stroke).map((it) => it.centre))} />
      ) : (
        areas(stroke, "swept")
      )}
      {areas([pen.cursor.value], "cursor")}
    </>
  );
}

/** Tells a screen reader what is under the cursor. */
function Announcer({ session, pen }: { session: Session; pen: Pen }) {
  const [tool, id] = [pen.tool.value, pen.cursor.value ?? ""];
  const [stop, view] = [pen.stops.value.get(id), session.view.value];
  const here = view?.scene.spots.filter((spot) => spot.centre.join() === stop?.centre.join()) ?? [];
  const clues = here.flatMap((spot) => spot.entries).filter((it) => it.field !== tool?.name && it.value !== null);
  const place = /^\d+,\d+$/.test(id) ? "Corner" : /^\d+$/.test(id) ? `Line ${Number(id) + 1}` : id;
  const spoken = place.replace(/r(\d+)c(\d+)/g, "row $1 column $2").replace(/l(\d+)/g, " layer $1");
  const others = clues.map((it) => `, ${it.field} ${JSON.stringify(it.value)}`).join("");
  return (
    <p class="unseen-text" role="status">
      {tool && stop && `${spoken}: ${tool.describe(session.work.value, id)}${others}`}
    </p>
  );
}
