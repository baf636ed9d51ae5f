// Starts the build of the station that this browser can run: WebAssembly, or else JavaScript.

const BROWSERS = 'Use Meta Quest Browser, Pico Browser or Wolvic, or a Chrome, Edge, Firefox or Safari of 2023 or later.';
const NEEDS = {BigInt64Array: '64-bit numbers', WebGL2RenderingContext: 'WebGL 2', OffscreenCanvas: 'off-screen canvases'};

// A module with a struct type and a try_table: TeaVM needs garbage collection and the final form of exceptions.
const PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 2, 95, 0, 96, 0, 0, 3, 2, 1, 1, 10, 8, 1, 6, 0, 31, 64, 0, 11, 11];

const state = document.documentElement.dataset;

function beside(name) {
  return new URL(name, import.meta.url).href;
}

function fail(sentence) {
  state.station = 'failed';
  const trouble = document.getElementById('trouble') || document.body.appendChild(document.createElement('p'));
  trouble.setAttribute('role', 'alert');
  trouble.textContent = sentence;
  trouble.hidden = false;
}

function runsWasm() {
  return new URLSearchParams(location.search).get('build') !== 'js'
    && typeof WebAssembly === 'object' && WebAssembly.validate(new Uint8Array(PROBE));
}

async function program() {
  if (runsWasm()) {
    try {
      state.build = 'wasm';
      const runtime = await import(beside('wasm-runtime.js'));
      return (await runtime.load(beside('station.wasm'))).exports;
    } catch (error) {
      // It may lack something that the probe does not ask for.
      console.warn(error);
    }
  }
  state.build = 'js';
  return import(beside('station.js'));
}

const lacking = Object.keys(NEEDS).filter(name => !(name in window));
if (lacking.length > 0) {
  fail(`This browser cannot run the study, since it lacks ${lacking.map(name => NEEDS[name]).join(' and ')}. ${BROWSERS}`);
} else {
  state.station = 'loading';
  addEventListener('stationfailed', event => fail(`The program has stopped. Reload this page to go on. (${event.detail})`));
  program().then(loaded => {
    state.station = 'running';
    loaded.main([]);
  }).catch(error => {
    console.error(error);
    fail(error instanceof SyntaxError
      ? `This browser is too old to run the study. ${BROWSERS}`
      : 'The program could not be loaded. Check the connection, and reload this page.');
  });
}
