// node delay.js URL MILLISECONDS: a proxy on loopback that adds this much to each round trip. Prints its own URL.
const net = require("node:net");

const target = new URL(process.argv[2]);
const later = (work) => setTimeout(work, Number(process.argv[3]) / 2);

function relay(from, to) {
  from.on("data", (chunk) => later(() => to.write(chunk)));
  from.on("close", () => later(() => to.end()));
  from.on("error", () => to.destroy());
}

const server = net.createServer({ noDelay: true }, (client) => {
  const upstream = net.connect({ host: target.hostname, port: Number(target.port), noDelay: true });
  relay(client, upstream);
  relay(upstream, client);
});
server.listen(0, "127.0.0.1", () => console.log(`${target.protocol}//127.0.0.1:${server.address().port}`));
// The benchmark holds the other end of stdin, so the proxy ends with it.
process.stdin.resume().on("end", () => process.exit());
