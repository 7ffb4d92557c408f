// The games, as named files in IndexedDB. Each copy of the site on a host has its own.

const NAME = `Scorekeeper ${new URL(".", import.meta.url).pathname}`;
let connection;

function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("files");
      request.result.createObjectStore("state");
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Run `work` in one transaction, and give its result once that is on the disk. */
async function transact(mode, work) {
  try {
    connection ??= await connect();
    const transaction = connection.transaction(["files", "state"], mode, { durability: "strict" });
    const result = work(transaction.objectStore("files"), transaction.objectStore("state"));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("Another tab saved first"));
    });
    return result;
  } catch (error) {
    // Browsers drop the connections of pages in the background. A retry gets a new one.
    connection?.close();
    connection = undefined;
    throw error;
  }
}

/** Whether the last saved change left a round half entered. */
export async function isMidRound() {
  return Boolean((await transact("readonly", (_, state) => state.get("midRound"))).result);
}

/** Let the next launch take an update, whatever the state of the round. */
export const allowUpdate = () => transact("readwrite", (_, state) => state.delete("midRound"));

/** The `Database` of folder.py. It never writes over a change that it has not read. */
export class Store {
  #files;
  #revision;
  #makeRoom;

  /** Opening writes nothing, so that a full store still opens. */
  static async open(makeRoom) {
    const read = (files, state) => [files.getAllKeys(), files.getAll(), state.get("revision")];
    const [names, contents, revision] = (await transact("readonly", read)).map((r) => r.result);
    const store = new Store();
    store.#files = new Map(names.map((name, index) => [name, contents[index]]));
    store.#revision = revision ?? 0;
    store.#makeRoom = makeRoom;
    return store;
  }

  names() {
    return [...this.#files.keys()];
  }

  read(name) {
    return this.#files.get(name);
  }

  async commit(pythonChanges, midRound) {
    const changes = Object.entries(pythonChanges.toJs());
    try {
      await this.#write(changes, midRound).catch(async (error) => {
        if (error.name !== "QuotaExceededError") throw error;
        await this.#makeRoom();
        await this.#write(changes, midRound);
      });
      return "";
    } catch (error) {
      console.error(error);
      return error.name;
    }
  }

  async #write(changes, midRound) {
    await transact("readwrite", (files, state) => {
      state.get("revision").onsuccess = ({ target }) => {
        if ((target.result ?? 0) !== this.#revision) return target.transaction.abort();
        for (const [name, data] of changes) data ? files.put(data, name) : files.delete(name);
        state.put(this.#revision + 1, "revision");
        state.put(midRound, "midRound");
      };
    });
    this.#revision += 1;
    for (const [name, data] of changes) data ? this.#files.set(name, data) : this.#files.delete(name);
  }
}
