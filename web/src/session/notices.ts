import { signal } from "@preact/signals";

/** What the person should know, and has not dismissed. */
export const notices = signal<string[]>([]);

export function tell(notice: string): void {
  notices.value = [
    ...notices
      .peek()
      .filter((it) => it !== notice)
      .slice(-2),
    notice,
  ];
}

export function dismiss(notice: string): void {
  notices.value = notices.peek().filter((it) => it !== notice);
}
