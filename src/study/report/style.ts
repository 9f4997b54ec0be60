export const STYLE = `
body { margin: 0 auto; padding: 24px 20px 48px; max-width: 1160px; color: #1c2128; background: #fff;
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 16px; font-weight: 500; color: #57606a; }
h2 { margin: 32px 0 4px; font-size: 19px; }
.headline { margin: 4px 0 16px; font-size: 26px; font-weight: 650; line-height: 1.25; }
.findings { display: grid; grid-template-columns: repeat(auto-fit, minmax(205px, 1fr)); gap: 12px; }
.finding { padding: 12px 14px; border-radius: 8px; background: #f2f5f9; font-size: 14px; }
.finding strong { display: block; margin: 2px 0; font-size: 17px; line-height: 1.3; }
.finding small, .note { color: #57606a; font-size: 13px; }
.note { margin: 8px 0; }
.warning { margin: 8px 0; padding: 8px 12px; border-left: 4px solid #cf222e; background: #fff0ef; }
.charts { display: flex; flex-wrap: wrap; gap: 12px 24px; }
.chart { margin: 0; max-width: 100%; }
.chart figure { margin: 0; }
figcaption { font-weight: 600; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: 3px 9px 3px 6px; text-align: right; border-bottom: 1px solid #e4e8ec; }
thead tr:last-child th { border-bottom-color: #57606a; }
th[colspan] { text-align: center; white-space: normal; overflow-wrap: normal; }
.name { text-align: left; }
tfoot { font-weight: 650; }
sup { display: inline-block; width: 1.7em; margin-right: -0.8em; text-align: left; font-size: 10px; line-height: 0; }
td:not(.name, :has(sup)), thead tr:last-child th:not(.name) { padding-right: 18px; }
.gain { background: #c9efd1; }
.loss { background: #ffd5d2; }
.unsure { background: #fff6d1; }
`;
