const llvm = require("llvm-node");

exports.stringType = (context) => llvm.Type.getInt8PtrTy(context);
