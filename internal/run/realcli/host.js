// Serves index.ts to `pulumi --client`, as the Automation API serves an inline program, and prints the port.
const grpc = require("@grpc/grpc-js");
const { LanguageServer } = require("@pulumi/pulumi/automation/server");
const { LanguageRuntimeService } = require("@pulumi/pulumi/proto/language_grpc_pb");

// These are the compiler and the loader of a Pulumi project that installs none. The bridge is to judge the types.
require("@pulumi/pulumi/vendor/ts-node@7.0.1").register({
  compiler: require.resolve("@pulumi/pulumi/vendor/typescript@3.8.3/typescript"),
  compilerOptions: { target: "es2020", module: "commonjs" },
  transpileOnly: true,
  skipProject: true,
});

const server = new grpc.Server({ "grpc.max_receive_message_length": -1 });
server.addService(LanguageRuntimeService, new LanguageServer(async () => void require("./index.ts")));
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (err, port) => {
  if (err) throw err;
  console.log(port);
});
