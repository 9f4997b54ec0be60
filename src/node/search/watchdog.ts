import { createContext, Script } from 'node:vm';

const context = createContext();
const call = new Script('work()');

/**
 * Calls `step` with 0, 1, 2 and so on until it returns false, and interrupts it every `seconds`, even inside a regular
 * expression. A step that was interrupted is run again. Returns the number of one that needs longer than that by itself.
 */
export function stuckStep(step: (index: number) => boolean, seconds: number): number | undefined {
  let index = 0;
  context.work = () => {
    while (step(index)) index++;
  };
  for (;;) {
    const first = index;
    try {
      call.runInContext(context, { timeout: Math.ceil(1000 * seconds), displayErrors: false });
      return undefined;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      if (index === first) return index;
    }
  }
}
