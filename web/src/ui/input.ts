// From the pointer and the keyboard to the pen.

import { useRef } from "preact/hooks";
import { type Point, between, distance } from "../model/geometry.ts";
import type { Pen } from "../session/pen.ts";
import { humane } from "./parts.tsx";

/** Pixels of the scene between two points of a drag that are looked at, so that a quick one skips no cell. */
const STRIDE = 5;

const DIRECTIONS = new Map<string, Point>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
  ["Home", [-1, -1]],
  ["PageUp", [1, -1]],
  ["End", [-1, 1]],
  ["PageDown", [1, 1]],
]);

type OnBoard<T> = T & { currentTarget: SVGSVGElement };

export function usePointer(pen: Pen) {
  const drag = useRef<{ start: Point; last: Point; isSecondary: boolean }>(undefined);
  const pointOf = ({ clientX, clientY, currentTarget }: OnBoard<PointerEvent>): Point => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    return [x, y];
  };
  const abandon = () => {
    if (drag.current && pen.stroke.peek().length > 0) pen.cancel();
    drag.current = undefined;
  };
  return {
    onPointerDown(event: OnBoard<PointerEvent>) {
      // A second finger is for zooming.
      if (!event.isPrimary || event.button === 1) {
        abandon();
        return;
      }
      const start = pointOf(event);
      event.currentTarget.setPointerCapture(event.pointerId);
      drag.current = { start, last: start, isSecondary: event.button === 2 };
      pen.down(start);
    },
    onPointerMove(event: OnBoard<PointerEvent>) {
      if (!drag.current) return;
      const [from, to] = [drag.current.last, pointOf(event)];
      const steps = Math.ceil(distance(from, to) / STRIDE);
      for (let step = 1; step <= steps; step++) pen.drag(between(from, to, step / steps));
      drag.current.last = to;
    },
    onPointerUp() {
      if (drag.current) pen.up(drag.current.isSecondary, drag.current.start);
      drag.current = undefined;
    },
    onPointerCancel: abandon,
    onContextMenu: (event: Event) => event.preventDefault(),
  };
}

export function pressKey(pen: Pen, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || !act(pen, event)) return;
  event.preventDefault();
}

/** A stroke lasts while Shift is held. */
export function releaseKey(pen: Pen, { key }: KeyboardEvent): void {
  if (key === "Shift") pen.up();
}

function act(pen: Pen, { key, shiftKey }: KeyboardEvent): boolean {
  const direction = DIRECTIONS.get(key);
  const hasPencil = pen.tool.peek()?.typing?.hasPencil;
  const typists = pen.tools.peek().filter((it) => it.trail === "selection" && it.typing);
  if (direction) {
    if (!key.startsWith("Page") || !pen.climb(direction[1], shiftKey)) pen.move(direction, shiftKey);
  } else if (key.length === 1 && pen.type(key)) return true;
  else if ((key === " " || key === "Enter") && hasPencil) pen.isPencil.value = !pen.isPencil.peek();
  else if (key === " " || key === "Enter") pen.tap(shiftKey && pen.stroke.peek().length === 0);
  else if (key === "Backspace") pen.backspace();
  else if (key === "Delete") pen.erase();
  else if (key === "Escape") pen.cancel();
  else if (key === "[" || key === "]") pen.cycle("tool", key === "]" ? 1 : -1);
  else if (key === "/") pen.cycle("brush", 1);
  else if (key.length === 1 && pen.tool.peek()?.typing) pen.remark.value = `“${key}” does not fit here.`;
  else if (/^\d$/.test(key) && typists.length > 0)
    pen.remark.value = `To type, choose ${typists
      .slice(0, 3)
      .map((it) => humane(it.name))
      .join(" or ")}.`;
  else return false;
  return true;
}
