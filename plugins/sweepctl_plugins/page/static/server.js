// Calls to `sweepctl serve`. A failure is an Error with a message for the player.

const MOST_MIB = 32;

async function post(path, body) {
  if (body.size > MOST_MIB * 2 ** 20) throw new Error(`the file is beyond the limit of ${MOST_MIB} MiB`);
  const response = await fetch(`api/${path}`, { method: "POST", body }).catch(() => {
    throw new Error("there is no answer from sweepctl. Run `sweepctl serve`, and try again");
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Error(failure.error), { cells: failure.cells });
}

const upload = async (path, file) => (await post(`${path}?${new URLSearchParams({ name: file.name })}`, file)).json();

export const read = (file) => upload("read", file);
export const review = (file) => upload("review", file);
export const advice = async (question) => (await post("advice", JSON.stringify(question))).json();
export const picture = async (question) => (await post("picture", JSON.stringify(question))).blob();
