export type Kernel = 'scalar' | 'avx2' | 'avx512' | 'neon';

export interface Addon {
  /** The instruction sets that this CPU runs, fastest first. */
  readonly kernels: readonly Kernel[];
  /**
   * `bounds` is -1 and then the offset of every tab and line feed. `lineEnds` has, for each line, the index in
   * `bounds` of its line feed.
   */
  findDelimiters(bytes: Uint8Array, kernel: Kernel): { bounds: Int32Array; lineEnds: Int32Array };
  /** Joins ranges, given as pairs of start and length. A negative start is `~start` in `extra`. */
  gather(bytes: Uint8Array, extra: Uint8Array, ranges: Int32Array): Buffer;
}
