/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
export const COLOURS = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#56b4e9', '#000000'];
export const PAGE = { width: 560, marginTop: 10, marginBottom: 40, style: { fontSize: '12px', overflow: 'visible' } };
