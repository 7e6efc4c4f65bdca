export const STYLE = `
:host { all: initial; }
* { box-sizing: border-box; margin: 0; scrollbar-width: thin; scrollbar-color: #39424f transparent; }
.panel {
  position: fixed; z-index: 2147483647; display: flex; flex-direction: column; overflow: hidden;
  width: 360px; max-width: calc(100% - 16px); max-height: calc(100% - 16px); margin: 8px;
  font: 11px/16px ui-monospace, Menlo, Consolas, monospace; color: #a9b6c6; color-scheme: dark; pointer-events: auto;
  background: #12161cf2; border: 1px solid #ffffff1f; border-radius: 8px; box-shadow: 0 6px 24px #0006;
}
.inside { position: absolute; }
.top { top: var(--spall-top, 0); max-height: calc(100% - 16px - var(--spall-top, 0px)); }
.bottom { bottom: 0; }
.left { left: 0; }
.right { right: 0; }
button, input { font: inherit; color: inherit; background: none; border: 0; padding: 0; }
button { cursor: pointer; }
:focus-visible { outline: 1px solid #ff9f43; outline-offset: -1px; }
data { color: #eef2f7; }

.header { display: flex; align-items: center; gap: 10px; padding: 7px 10px; }
.header strong { margin-right: auto; font: 700 13px/16px system-ui, sans-serif; color: #ff9f43; }
.header::after {
  content: ''; width: 6px; height: 6px; border: solid; border-width: 0 1.5px 1.5px 0; transform: translateY(-2px) rotate(45deg);
}
.header[aria-expanded='true']::after { transform: translateY(2px) rotate(225deg); }
.header[aria-expanded='false'] ~ :is(.details, .switches, .console) { display: none; }
canvas { flex: none; width: 100%; height: 64px; background: #00000059; }
.legend { display: flex; justify-content: space-between; padding: 6px 10px; white-space: nowrap; }
.legend i { display: inline-block; width: 7px; height: 7px; margin-right: 4px; border-radius: 2px; }
.legend data { margin-left: 4px; }

.details { overflow-y: auto; }
section { padding: 6px 10px; border-top: 1px solid #ffffff14; }
h2 { display: flex; justify-content: space-between; font: 600 11px/18px system-ui, sans-serif; color: #eef2f7; }
h2 span { font-weight: 400; color: #8492a5; }
ul { padding: 0; }
.stages { height: 64px; }
li { display: grid; grid-template-columns: 150px 1fr 76px; gap: 6px; align-items: center; }
li span { overflow: hidden; text-overflow: ellipsis; }
li b { height: 5px; overflow: hidden; border-radius: 3px; background: #ffffff14; }
li i { display: block; height: 100%; }
li data { text-align: right; }

.switches, .hints { display: flex; flex-wrap: wrap; gap: 3px; }
.switches { flex: none; flex-wrap: nowrap; font-family: system-ui, sans-serif; white-space: nowrap; }
.switches button, .hints button { padding: 2px 5px; border-radius: 4px; background: #ffffff12; }
.switches button { flex: auto; padding-inline: 2px; }
.switches button:hover, .hints button:hover { background: #ffffff26; color: #fff; }
.switches button[aria-pressed='true'] { background: #ff9f43; color: #12161c; }
.record::before { content: '● '; color: #ff5c5c; }
.switches .record[aria-pressed='true'] { background: #5a1d22; color: #fff; }

.console { flex: none; background: #0a0d11; border-top: 1px solid #ffffff14; }
.log { position: relative; max-height: min(220px, 28vh); overflow-y: auto; user-select: text; }
.log > div { padding: 5px 10px 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.log p { padding-left: 2ch; text-indent: -2ch; }
.log strong { display: block; font-weight: 400; color: #ff9f43; }
.log strong::before, label::before { content: '> '; white-space: pre; color: #ff9f43; }
.hints { align-items: center; padding: 6px 10px 0; overflow-wrap: anywhere; }
.hints:empty { display: none; }
label { display: flex; padding: 7px 10px; }
input { flex: 1; min-width: 0; color: #eef2f7; }
input:focus-visible { outline: 0; }
input::placeholder { color: #76849a; }
`;
