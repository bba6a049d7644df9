// Fetching the player and the game's files, and saying so when that fails.

const element = (id) => document.getElementById(id);

/** An error whose message is meant for whoever is playing. */
class Failure extends Error {}

function showMessage(message, detail) {
  element("message").textContent = message;
  element("detail").textContent = detail;
  element("progress").hidden = true;
  element("cover").hidden = false;
}

function showFailure(error) {
  if (error instanceof Failure) showMessage(error.message, error.cause?.message ?? "");
  else showMessage("The game has stopped.", error.message ?? "");
  console.error(error);
}

function notLoaded({ url }, cause) {
  const advice = location.protocol === "file:"
    ? "Browsers run this game only from a web server, not from a folder."
    : "Check your connection, and load the page again.";
  return new Failure(`The game's file ${url.split("?")[0]} couldn't be loaded. ${advice}`, { cause });
}

/** Sizes are known ahead, since a server that compresses a file reports the compressed one. */
async function download(file) {
  try {
    const response = await fetch(file.url);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    const reader = response.body.getReader();
    const bytes = new Uint8Array(file.size);
    let length = 0;
    for (let part; !(part = await reader.read()).done; length += part.value.length) {
      if (length + part.value.length > file.size) throw new Error("It is not the file that was exported.");
      bytes.set(part.value, length);
      element("progress").value += part.value.length;
    }
    if (length < file.size) throw new Error("It was cut short.");
    return bytes;
  } catch (error) {
    throw notLoaded(file, error);
  }
}

function loadScript(file) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(notLoaded(file));
    document.head.append(Object.assign(document.createElement("script"), { src: file.url, onload, onerror }));
  });
}

/** Starts the player's code, and gives it the game's files. */
async function load() {
  if (!window.WebAssembly) throw new Failure("This game needs a browser with WebAssembly.");
  element("progress").max = FILES.module.size + FILES.data.size;
  const started = Promise.all([download(FILES.module), loadScript(FILES.script)])
    .then(([bytes]) => wasm_bindgen({ module_or_path: bytes }));
  const [data] = await Promise.all([download(FILES.data), started]);

  // One line of JSON lists the names and sizes. The files follow it, end to end.
  let start = data.indexOf(10) + 1;
  const files = new wasm_bindgen.Files();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(data.subarray(0, start)))) {
    files.add(name, data.subarray(start, (start += size)));
  }
  return files;
}
