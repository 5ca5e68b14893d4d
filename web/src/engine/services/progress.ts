import type { Effort, Progress } from "puz-solver";

/** The options of a question whose progress the page is to hear, whenever that changes. */
export function heard(): Effort {
  let latest: Progress | undefined;
  return {
    onProgress(progress) {
      if (latest?.best === progress.best && latest.solutions === progress.solutions) return;
      latest = progress;
      postMessage({ progress });
    },
  };
}
