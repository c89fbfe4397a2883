// Runs AssetPack's texture packer at full size only: node assetpack.mjs PEER_FOLDER PROJECT [watch]
import { pathToFileURL } from "node:url";

const [peer, project, watch] = process.argv.slice(2);
const load = (part) =>
  import(pathToFileURL(`${peer}/node_modules/@assetpack/core/dist/${part}/index.js`).href);
const [{ AssetPack }, { texturePacker }] = await Promise.all([
  load("core"),
  load("texture-packer"),
]);

process.chdir(project);
const assetPack = new AssetPack({
  entry: "source",
  output: "peer-out",
  cacheLocation: "peer-cache",
  logLevel: "error",
  pipes: [texturePacker({ resolutionOptions: { resolutions: { default: 1 } } })],
  assetSettings: [{ files: ["art"], metaData: { tps: true } }],
});
if (watch) {
  await assetPack.watch(() => console.log("built"));
  console.log("ready");
} else {
  await assetPack.run();
}
