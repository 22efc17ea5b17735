from aclnn.command.run import become

become(__name__)
