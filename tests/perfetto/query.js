// Runs SQL on a trace in Perfetto's own engine, and prints each text cell of the results on a line.
// Usage: node query.js FOLDER TRACE SQL...    where FOLDER holds engine_bundle.js.
'use strict';
const fs = require('fs');
const path = require('path');
const vm = require('vm');

const [folder, trace, ...queries] = process.argv.slice(2);

// Field numbers are from Perfetto's trace_processor.proto.
const APPEND = { method: 1, request: 101, reply: 201 };
const FINALIZE = { method: 2 };
const QUERY = { method: 3, request: 103, reply: 203 };
const [ERROR, BATCH, TEXT_CELLS] = [2, 3, 5];

const varint = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >>> 7)]);
const number = (field, n) => Buffer.from([...varint(field * 8), ...varint(n)]);
const nested = (field, ...parts) => {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from([...varint(field * 8 + 2), ...varint(body.length)]), body]);
};

// The contents of a length-delimited field, wherever it occurs in these messages.
function pick(messages, field) {
  const bytes = Buffer.concat(messages);
  const found = [];
  let at = 0;
  const next = () => (bytes[at++] < 128 ? bytes[at - 1] : (bytes[at - 1] & 127) + 128 * next());
  while (at < bytes.length) {
    const key = next();
    const length = key % 8 === 2 ? next() : { 0: 0, 1: 8, 5: 4 }[key % 8];
    if (key % 8 === 0) next();
    if (key === field * 8 + 2) found.push(bytes.subarray(at, at + length));
    at += length;
  }
  return found;
}

// The engine expects to be a web worker, and gets just enough of one.
const load = (url) => fs.readFileSync(path.join(folder, path.basename(String(url))));
const worker = {
  console, setTimeout, clearTimeout, TextDecoder, TextEncoder, URL,
  performance: require('perf_hooks').performance,
  crypto: require('crypto').webcrypto,
  WorkerGlobalScope: class {},
  location: { href: 'worker:/engine_bundle.js' },
  fetch: async (url) => ({ ok: true, arrayBuffer: async () => load(url) }),
  XMLHttpRequest: class {
    open(_, url) { this.url = url; }
    send() { Object.assign(this, { status: 200, response: load(this.url) }); }
  },
};
worker.self = worker;
vm.createContext(worker);
vm.runInContext('WebAssembly.instantiateStreaming = undefined', worker);
vm.runInContext(load('engine_bundle.js').toString(), worker);
const WorkerBytes = vm.runInContext('Uint8Array', worker);

let replies = [];
let sequence = 0;
const port = { postMessage: (reply) => replies.push(Buffer.from(reply)) };
worker.onmessage({ data: port });

function call({ method, request, reply }, body) {
  replies = [];
  const message = nested(1, number(1, sequence++), number(2, method), ...(body ? [nested(request, body)] : []));
  port.onmessage({ data: new WorkerBytes(message) });
  const results = pick(pick(replies, 1), reply);
  const error = pick(results, ERROR).join('');
  if (error) throw new Error(error);
  return results;
}

setTimeout(() => {
  call(APPEND, fs.readFileSync(trace));
  call(FINALIZE);
  for (const query of queries) {
    const batches = pick(call(QUERY, nested(1, Buffer.from(query))), BATCH);
    process.stdout.write(pick(batches, TEXT_CELLS).join('').replace(/\0/g, '\n'));
  }
}, 0);
