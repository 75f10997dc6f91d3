import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  plugins: [react()],
  build: {
    outDir: "../../dist/web",
    // A page that is open in a browser still loads the files of the build before.
    emptyOutDir: false,
    // The content security policy allows no fonts from `data:` addresses.
    assetsInlineLimit: 0,
    // These change seldom, so a browser keeps them through most upgrades.
    rolldownOptions: {
      output: {
        codeSplitting: { groups: [{ name: "react", test: /node_modules.(react|react-dom|scheduler|@tanstack)[\\/]/ }] },
      },
    },
  },
});
