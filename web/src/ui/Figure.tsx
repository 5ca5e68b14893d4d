// The library's shapes, as they are.

import { h } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Shape } from "puz-solver";
import { engines } from "../engine/engine.ts";
import type { Box } from "../model/geometry.ts";
import type { Drawing, Puzzle } from "../model/work.ts";

export function Shapes({ shapes, class: name }: { shapes: Shape[]; class?: string }) {
  const draw = ({ element, attributes, role, ink, text }: Shape) =>
    h(element, { ...attributes, class: `${role} ${ink}` }, text);
  return useMemo(() => <g class={name}>{shapes.map(draw)}</g>, [shapes, name]);
}

export function Figure({ drawing: { scene, lines }, box, label }: { drawing: Drawing; box?: Box; label?: string }) {
  if (scene.shapes.length === 0) return <pre class="lines">{lines.join("\n")}</pre>;
  return (
    <svg class="figure" viewBox={(box ?? scene.view_box).join(" ")} role="img" aria-label={label} aria-hidden={!label}>
      <Shapes shapes={scene.shapes} />
    </svg>
  );
}

const examples = new Map<string, Drawing>();

/** Of a genre's example, or of a puzzle. It is drawn once it comes into sight. */
export function Thumbnail({ source }: { source: string | Puzzle }) {
  const frame = useRef<HTMLDivElement>(null);
  const [drawing, setDrawing] = useState(typeof source === "string" ? examples.get(source) : undefined);
  useEffect(() => {
    let sight = new AbortController();
    const observer = new IntersectionObserver(
      (changes) => {
        sight.abort();
        sight = new AbortController();
        if (!changes.at(-1)?.isIntersecting) return;
        const show = (drawn: Drawing) => {
          if (typeof source === "string") examples.set(source, drawn);
          setDrawing(drawn);
        };
        // A puzzle that cannot be drawn says why when it is opened.
        engines.library
          .until(sight.signal)
          .thumbnail(source)
          .then(show, () => undefined);
      },
      { rootMargin: "200px" },
    );
    if (frame.current && !drawing) observer.observe(frame.current);
    return () => {
      observer.disconnect();
      sight.abort();
    };
  }, [drawing]);
  return (
    <div class="thumbnail paper" ref={frame} aria-hidden="true">
      {drawing && <Figure drawing={drawing} />}
    </div>
  );
}
